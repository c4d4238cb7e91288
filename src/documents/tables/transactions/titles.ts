import { phrasesOf, textOf } from '../../sources/lines.ts';
import type { Word } from '../../sources/page-text.ts';
import { AMOUNT, BALANCE, DATE, DESCRIPTION, roleOfTitle, type TitleRole } from '../../values/lexicon/column-titles.ts';
import { MONEY_IN, MONEY_OUT } from '../../values/lexicon/directions.ts';
import { plain } from '../../values/lexicon/fold.ts';
import { kindOfLabel } from '../../values/lexicon/labels.ts';
import { splitWords } from '../../values/split-words.ts';
import { overlap, type Span } from '../../values/tokenize.ts';
import type { TokenLine } from '../token-lines.ts';

export interface Title extends Span {
  /** Plain words. */
  words: string;
  role: TitleRole | null;
}

const MONEY_ROLES = new Set<TitleRole | null>(['in', 'out', 'fee', 'amount', 'balance', 'payments']);
const MAX_TITLE_WORDS = 7;
const MAX_LINE_WORDS = 30;

export function holdsMoney(title: Title): boolean {
  return MONEY_ROLES.has(title.role);
}

export function lengthOf({ words }: Title): number {
  return words.split(' ').length;
}

/** Whether these are the titles of a table of dated or described amounts. */
export function areColumnTitles(titles: Title[]): boolean {
  const known = titles.filter((title) => title.role !== null && lengthOf(title) <= MAX_TITLE_WORDS);
  if (known.length < 2 || known.length < 0.45 * titles.length) return false;
  // "Opening balance" and "Payment due date" head the figures of a summary.
  if (known.some(({ words }) => kindOfLabel(words) === 'opening' || /\b(due|statement|closing) date/.test(words)))
    return false;
  const has = (role: TitleRole): boolean => known.some((title) => title.role === role);
  if (has('date') && has('description')) return true;
  if (titles.length === 2 && /^trans\w* date,post\w* date$/.test(titles.map(({ words }) => words).join())) return true;
  return known.some(holdsMoney) && (has('date') || has('description') || has('check'));
}

/** The phrases of a line that could be titles. Figures rule a line out, unless they stand in a side bar. */
export function titlesOn({ tokens, words }: TokenLine): Title[] {
  if (words.length > MAX_LINE_WORDS || tokens[0]?.kind !== 'text') return [];
  // A rule under the titles would stretch them over their neighbours.
  if (tokens.every(({ text }) => /^[-=_ ]+$/.test(text))) return [];
  const figure = tokens.findIndex((token) => token.kind !== 'text' || /\d{3}/.test(token.text));
  // An amount's label belongs to the side bar too.
  const sideBar = tokens[figure]?.kind === 'money' ? figure - 1 : figure;
  if (figure >= 0 && sideBar < 3) return [];
  const edge = tokens[sideBar]?.left ?? Infinity;
  const phrases = phrasesOf({ words: splitWords(words).filter(({ box }) => box[0] < edge) });
  const titles = phrases.flatMap((phrase) => splitTitles(phrase.words).map(titleOf));
  return figure < 0 || (areColumnTitles(titles) && titles.some(holdsMoney)) ? titles : [];
}

function titleOf(printed: Word[]): Title {
  const words = plain(textOf(printed).replace('#', ' no '));
  return { words, role: roleOfTitle(words), left: printed[0]?.box[0] ?? 0, right: printed.at(-1)?.box[2] ?? 0 };
}

/** The words that a title is built around. */
const HEADS = Object.entries({
  date: DATE,
  description: DESCRIPTION,
  balance: BALANCE,
  amount: AMOUNT,
  in: MONEY_IN,
  out: MONEY_OUT,
});
/** Two heads that make one title, as in "Debit Amount". */
const ONE_TITLE = /^((in|out|balance) amount|(amount|date) (in|out)|(?!date)(\w+) \5)$/;
const JOINS = /([/&(]|^and|^or|^of|^de|^du|^et|^y)$/i;
const LEADS_A_TITLE =
  /^(post|posting|posted|trans|transaction|value|effective|check|running|ending|closing|daily|money|paid)$/i;

/** Parts titles that stand only a space apart, such as "Date Description". */
function splitTitles(words: Word[]): Word[][] {
  if (words.length === 1 || words.length > 12) return [words];
  const groups: Word[][] = [[]];
  let lastHead: string | undefined;
  let before = '';
  for (const word of words) {
    const key = plain(
      /^(money|paid)$/i.test(before) && /^(in|out)$/i.test(word.text) ? `${before} ${word.text}` : word.text,
    );
    const head = HEADS.find(([, pattern]) => pattern.test(key))?.[0];
    const isJoined = JOINS.test(before) || /^[/(]/.test(word.text);
    const isTranslation = /[a-z]/i.test(before) !== /[a-z]/i.test(word.text);
    if (lastHead && head && !isJoined && !isTranslation && !ONE_TITLE.test(`${lastHead} ${head}`)) {
      const leads = LEADS_A_TITLE.test(before) && !JOINS.test(groups.at(-1)?.at(-2)?.text ?? '');
      groups.push(leads ? (groups.at(-1)?.splice(-1) ?? []) : []);
    }
    groups.at(-1)?.push(word);
    lastHead = head ?? lastHead;
    before = word.text;
  }
  return groups.filter((group) => group.length > 0);
}

/** Joins the two lines of wrapped titles. */
export function stackTitles(above: Title[], below: Title[]): Title[] {
  const unpaired = new Set(above);
  const joined = below.map((lower) => {
    const upper = [...unpaired].find((title) => overlap(title, lower) > 0);
    if (!upper) return lower;
    unpaired.delete(upper);
    const words = `${upper.words} ${lower.words}`.trim();
    const role = roleOfTitle(words) ?? upper.role;
    // Stray words above a title must not hide what it plainly says.
    const isHidden = (role === 'detail' || role === 'description') && holdsMoney(lower) && lower.role !== 'amount';
    return {
      words,
      role: !role || isHidden ? lower.role : role,
      left: Math.min(upper.left, lower.left),
      right: Math.max(upper.right, lower.right),
    };
  });
  return [...unpaired, ...joined].sort((a, b) => a.left - b.left);
}
