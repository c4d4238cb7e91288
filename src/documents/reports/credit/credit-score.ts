import { unique } from '../../../common/collections.ts';
import type { Printed } from '../fields/form-page.ts';
import type { Entry } from '../fields/labelled-values.ts';
import { bureausIn } from './bureaus.ts';
import type { CreditKey, CreditRow } from './credit-labels.ts';

export type Subject = 'person' | 'business';

export interface Score {
  subject: Subject;
  /** Null when several numbers have an equal claim. */
  printed: (Printed & { value: number }) | null;
  /** Another number may be the score. */
  hasRival: boolean;
}

interface Candidate extends Printed {
  value: number;
  subject: Subject;
  /** Lower is surer: under its label, set large, or only near the word. */
  rank: 0 | 1 | 2;
}

const NAMES_A_SCORE = /score|\bfico\b|beacon|paydex|empirica/i;
const OF_A_BUSINESS = /paydex|intelliscore|sbss|\b(?:business|commercial|delinquency|failure) .*score/i;
const OF_A_PERSON = /fico(?!.*sbss)|vantage|beacon|owner|guarantor|personal|principal|consumer/i;
/** Another day's score, other people's, or a lender's bar. */
const NOT_THE_SCORE =
  /\b(?:average|avg|previous|prior|last (?:month|year)|ago|min(?:imum)?|max(?:imum)?|required|cut-?off|target|goal|potential|national|simulat\w+|could|highest|lowest)\b|percent/i;
const NO_SCORE = /\b(?:no score|not (?:scored|available)|unscor\w+|insufficient|n\/a)\b/i;
const SCALE = /\b\d{1,3} ?(?:-|–|to|and) ?\d{3}\b|(?:\/|out of|above|below|over|than|least|(?:low|high) of) ?\d{3}/g;
const BARE_NUMBER = /(?<![\d$,./(#-])(?:00)?\d{1,3}(?![\d%/)+-]|[.,]\d|(?: \d{3})? \d{4}\b)/g;
/** "702", "702 Good", "702 / 850". */
const DIAL = /^\+?\d{2,3}(?: ?\/ ?\d{3})?(?: \(?(?:very )?(?:poor|fair|good|excellent|exceptional)\)?)?$/i;
/** The marks along a gauge. */
const GAUGE_MARKS = /^(?:100|250|300|850|900)$/;
const LARGE_TYPE = 1.5;

/** The person's score and the business's, of those that the report speaks of. They have different scales. */
export function scoresIn(rows: CreditRow[], entries: Entry<CreditKey>[], mainSubject: Subject): Score[] {
  const labelled = entries.filter(({ key }) => key === 'score');
  const subjectOf = (words: string): Subject =>
    OF_A_PERSON.test(words) ? 'person' : OF_A_BUSINESS.test(words) ? 'business' : mainSubject;
  const candidate = (printed: Printed | null, words: string, rank: Candidate['rank']): Candidate[] => {
    const subject = subjectOf(words);
    const value = printed && parseScore(printed.text, subject);
    return printed && value !== null ? [{ ...printed, value, subject, rank }] : [];
  };
  const isUnscored = labelled.some(({ value }) => NO_SCORE.test(value?.text ?? ''));
  const candidates = [
    ...labelled.flatMap(({ label, value }) => candidate(value, label.text, 0)),
    ...(isUnscored ? [] : unlabelled(rows)).flatMap(({ printed, words, rank }) => candidate(printed, words, rank)),
  ];
  return unique([mainSubject, ...candidates.flatMap(({ subject, rank }) => (rank < 2 ? subject : []))]).map(
    (subject) => {
      const own = candidates.filter((each) => each.subject === subject).sort((a, b) => a.rank - b.rank);
      const [first = null] = own;
      // A business has several scores as a matter of course.
      const mayDiffer = subject === 'business' && first?.rank === 0;
      const hasRival = !mayDiffer && own.some(({ rank, value }) => rank === first?.rank && value !== first.value);
      return { subject, printed: hasRival && first?.rank !== 0 ? null : first, hasRival };
    },
  );
}

/** A person's runs from 250 to 900, and most of a business's to 100. A range is the scale, not the score. */
function parseScore(text: string, subject: Subject): number | null {
  const numbers = (
    text
      .replace(SCALE, '')
      .replace(/(?<=score )\d\d? /i, '')
      .match(BARE_NUMBER) ?? []
  ).map(Number);
  if (subject === 'business' && /^\d/.test(text)) return numbers[0] ?? null;
  return numbers.find((number) => number >= 250 && number <= 900) ?? null;
}

/** Scores without a label of their own: in a dial, in a sentence, or beside a bureau's name. */
function unlabelled(rows: CreditRow[]): { printed: Printed; words: string; rank: 1 | 2 }[] {
  const usualSize = rows.map(({ size }) => size).sort((a, b) => a - b)[rows.length >> 1] ?? 0;
  return rows.flatMap((row, index) => {
    const namedWithin = (reach: number): string[] =>
      rows
        .map(({ text, page }, at) => ({ text, distance: page === row.page ? Math.abs(at - index + 0.1) : Infinity }))
        .filter(({ text, distance }) => distance <= reach && NAMES_A_SCORE.test(text))
        .sort((a, b) => a.distance - b.distance)
        .map(({ text }) => text);
    const dials = row.pieces.filter((piece) => DIAL.test(piece.text) && !GAUGE_MARKS.test(piece.text));
    const large = dials.filter(({ words }) => (words[0]?.size ?? 0) >= LARGE_TYPE * usualSize);
    const [farName] = large.length > 0 ? namedWithin(12) : [];
    if (farName) return large.map((printed) => ({ printed, words: farName, rank: 1 }));

    const mayHoldScore = /\d{3}/.test(row.text) && !NOT_THE_SCORE.test(row.text.replace(/\(.*\)/, ''));
    const [name] = mayHoldScore ? namedWithin(4) : [];
    if (!name) return [];
    const sentences = row.pieces.filter(
      ({ text }) => text.length < 110 && (NAMES_A_SCORE.test(text) || bureausIn(text).length > 0),
    );
    const lone = dials.filter(({ text }) => /\d{3}/.test(text));
    return [...(lone.length === 1 ? lone : []), ...sentences].map(
      (printed): { printed: Printed; words: string; rank: 1 | 2 } => ({ printed, words: name, rank: 2 }),
    );
  });
}
