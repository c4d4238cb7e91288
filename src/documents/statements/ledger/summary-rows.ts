import type { CalendarDate } from '../../../ledger/dates.ts';
import type { Figure } from '../../tables/figures.ts';
import type { Entry } from '../../tables/transactions/entries.ts';
import type { Table } from '../../tables/transactions/find-tables.ts';
import { anyOf } from '../../values/lexicon/fold.ts';
import { isWords } from '../../values/tokenize.ts';
import type { Row } from './rows.ts';

const FEE_OR_INTEREST = anyOf('fees?, charges?, interest, dividends?');
const NOT_ONE_CHARGE =
  anyOf(`year, ytd, rate, average, balance, subject, waived, avoid, minimum, yield, if, will, up to,
  withdrawals, debits, deposits, credits, new charges, purchases and, overdraft, returned`);
const MAX_LABEL_WORDS = 6;

/**
 * Some banks print a fee or the month's interest only in the summary, or in a list without dates. Such a line
 * becomes a row only if the statement adds up with it and not without it.
 */
export function rowsInSummary(figures: Figure[], rows: Row[], lastDay: CalendarDate): Row[] {
  const charges = figures.filter(
    ({ label, listed, token }) =>
      !listed &&
      token.money.magnitude !== 0 &&
      FEE_OR_INTEREST.test(label) &&
      !NOT_ONE_CHARGE.test(label) &&
      label.split(' ').length <= MAX_LABEL_WORDS,
  );
  const isItemized = (figure: Figure): boolean =>
    rows.some(
      (row) =>
        row.magnitude === figure.token.money.magnitude &&
        !row.aside &&
        /fee|charge|int|div/i.test(row.entry.description),
    );
  const byAmount = new Map(
    [...charges.toReversed(), ...charges.filter(isCardInterest)].map((figure) => [
      figure.token.money.magnitude,
      figure,
    ]),
  );
  return [...byAmount.values()].filter((figure) => !isItemized(figure)).map((figure) => rowOf(figure, lastDay));
}

/** American cards list the month's interest among their rows, often without a date. */
function isCardInterest({ label }: Figure): boolean {
  return /^interest charged? on (standard )?(purchases|cash advances|balance transfers)$/.test(label);
}

function rowOf(figure: Figure, date: CalendarDate): Row {
  const { line, token, label } = figure;
  const aside = isCardInterest(figure) ? null : 'summary';
  const entry: Entry = {
    line,
    lines: [line],
    box: line.box,
    date: null,
    hasOwnDate: false,
    description: line.tokens.findLast((other) => isWords(other) && other.left < token.left)?.text ?? label,
    fields: [],
    checkNumber: null,
    amount: { ...token, money: { ...token.money, mark: 'none' } },
    column: /charge|fee/.test(label) ? 'out' : 'in',
    balance: null,
  };
  const table: Table = { section: null, role: 'activity', titles: [], sure: false, entries: [entry] };
  return {
    entry,
    table,
    date,
    isDateless: false,
    magnitude: token.money.magnitude,
    checkNumber: null,
    balance: null,
    aside,
  };
}
