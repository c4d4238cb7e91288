import type { Word } from '../../sources/page-text.ts';

/** The words by which the lines of a return are known. */
const LABEL_WORDS =
  `address adjusted allowances amount banks before business calendar compensation corporation deductions
  depreciation employer employment equipment expenses goods gross guaranteed identification income individual including
  initial instructions interest less line lines loss machinery middle mortgage number officers operating ordinary paid
  partnership payments profit property proprietor receipts reported return returns salaries sales section security
  social state street subtract taxable through total vehicles wages`.split(/\s+/);
/** Real words that are one slip away from those. */
const OTHER_WORDS =
  /^(?:deduction|expense|payment|officer|profits|employee|employers|states|taxes|liens?|good|bank|wage|sale|lost|lose|like|life|paid|said|cross|pages|local|lease|amounts|incomes?|depletion)$/;

/** Small print is misread far more often than figures are, so a word one or two slips from a label's word becomes it. */
export function respelt<Read extends Word>(word: Read): Read {
  if (word.confidence === undefined) return word;
  const text = word.text.replace(/[{]/g, '(').replace(/[A-Za-z]{3,}/g, (letters) => {
    const lower = letters.toLowerCase();
    if (LABEL_WORDS.includes(lower) || OTHER_WORDS.test(lower)) return letters;
    const slips = lower.length >= 8 ? 2 : 1;
    const meant = LABEL_WORDS.find((known) => isWithin(slips, lower, known));
    if (!meant) return letters;
    return /^[A-Z][a-z]/.test(letters) ? meant.charAt(0).toUpperCase() + meant.slice(1) : meant;
  });
  return { ...word, text };
}

function isWithin(slips: number, a: string, b: string): boolean {
  if (Math.abs(a.length - b.length) > slips) return false;
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  if (same === a.length && same === b.length) return true;
  if (slips === 0) return false;
  const [x, y] = [a.slice(same), b.slice(same)];
  return (
    isWithin(slips - 1, x.slice(1), y.slice(1)) ||
    isWithin(slips - 1, x.slice(1), y) ||
    isWithin(slips - 1, x, y.slice(1))
  );
}
