import { groupBy } from '../../../common/collections.ts';
import type { Gap, PrintedCheck } from '../../facts/statement-facts.ts';
import type { Figure } from '../../tables/figures.ts';
import { anyOf } from '../../values/lexicon/fold.ts';
import { usesOnlyHeadingWords } from '../../values/lexicon/sections.ts';
import { overlap } from '../../values/tokenize.ts';
import type { CandidateLedger } from '../ledger/choose-ledger.ts';
import { isIncluded, netOf, type Posting } from '../ledger/postings.ts';
import { directionOfFigure, passedSides, sideAgrees, summaryGaps, summaryOf, sumsOf } from './summary-gaps.ts';
import { sectionCheck } from './total-checks.ts';
import { countOf, type MoneyFormat } from './wording.ts';

const OF_OTHER_THINGS = anyOf(
  'year, ytd, overdraft, returned, due, limit, available, average, pending, rewards?, points, in',
);
/** A section's total stands within so many lines of its last row. */
const TOTAL_REACH = 5;

/**
 * Printed totals and counts that the rows contradict. Banks group rows into totals in many ways, so a total is
 * reported only when no reasonable grouping gives it.
 */
export function totalGaps(reading: CandidateLedger, figures: Figure[], isDebt: boolean, money: MoneyFormat): Gap[] {
  const printed = reading.ledger.postings
    .filter(({ row }) => row.aside !== 'summary')
    .sort((a, b) => a.row.entry.line.index - b.row.entry.line.index);
  const included = reading.ledger.postings.filter(isIncluded);
  const sections = new Map(
    [...groupBy(printed, ({ row }) => row.table.section?.key ?? '')].map(([key, rows]) => [withoutTotal(key), rows]),
  );
  const known = new Set<number>([
    ...[included, ...sections.values()].flatMap((postings) => sumsOf(postings, isDebt)),
    ...figures.filter(({ kind }) => kind !== 'total' && kind !== 'other').map(({ token }) => token.money.magnitude),
    reading.closing?.token.money.magnitude ?? 0,
    ...[...reading.ledger.balances.values()].map(Math.abs),
  ]);
  const summary = summaryOf(reading, figures);

  const gaps = figures.flatMap((figure): Gap[] => {
    const label = withoutTotal(figure.label);
    const section = label && summary.includes(figure) ? sections.get(label) : undefined;
    const summed = section ?? (figure.kind === 'total' ? rowsAbove(figure, label, printed) : undefined);
    if (!summed || summed.some(({ group }) => !group.included && group.aside !== 'repeat')) return [];
    if (section && sumsOf(section, isDebt).includes(figure.token.money.magnitude)) return countGaps(figure, section);
    if (known.has(figure.token.money.magnitude) || endsRun(figure, printed, reading)) return [];
    // A summary may put a row under another heading than the pages do; then its lines still add up by direction.
    if (section && sideAgrees(summary, included, isDebt, directionOfFigure(figure, isDebt))) return [];
    const column = summed.filter(
      ({ row }) => section || (row.entry.amount && overlap(row.entry.amount, figure.token) > 0),
    );
    return [totalGap(sectionCheck(figure, column.length > 0 ? column : summed), money)];
  });
  return gaps.length > 0 ? gaps : summaryGaps(summary, included, isDebt, money);
}

/** The printed totals that the rows agree with: those of the summary, and those of sections that run one way. */
export function passedTotals(reading: CandidateLedger, figures: Figure[], isDebt: boolean): PrintedCheck[] {
  const summary = summaryOf(reading, figures);
  const totals = figures.filter((figure) => figure.kind === 'total' || summary.includes(figure));
  const rows = reading.ledger.postings
    .filter(isIncluded)
    .sort((a, b) => a.row.entry.line.index - b.row.entry.line.index);
  const sections = [...groupBy(rows, ({ row, direction }) => `${direction} ${row.table.section?.key}`).values()];
  return [
    ...passedSides(reading, summary, isDebt),
    ...sections.flatMap((section) => {
      const sum = Math.abs(netOf(section));
      const total = totals.find(({ token }) => token.money.magnitude === sum);
      return total ? [sectionCheck(total, section)] : [];
    }),
  ];
}

function withoutTotal(label: string): string {
  return label
    .replace(/\b(sub ?)?totals?( of| for)?\b|\b(for )?this period\b|\band\b/g, '')
    .replace(/ +/g, ' ')
    .trim();
}

/** The rows of the table that a total closes, if it plainly is that table's total. */
function rowsAbove(figure: Figure, label: string, printed: Posting[]): Posting[] | undefined {
  const last = printed.findLast(({ row }) => row.entry.line.index < figure.line.index)?.row;
  if (!last || figure.line.index - last.entry.line.index > TOTAL_REACH || last.entry.line.page !== figure.line.page)
    return undefined;
  const heading = withoutTotal(last.table.section?.key ?? '');
  const isNamed =
    label === '' ||
    label === heading ||
    (usesOnlyHeadingWords(label) && !OF_OTHER_THINGS.test(label) && heading.includes(label));
  const rows = printed.filter(({ row }) => row.table === last.table && row.entry.line.index < figure.line.index);
  const isInColumn = rows.some(({ row }) => row.entry.amount && overlap(row.entry.amount, figure.token) > 0);
  return isNamed && isInColumn ? rows : undefined;
}

/** Whether the total is that of some run of rows just above it: a page, a card, a day, or all since the opening. */
function endsRun(figure: Figure, printed: Posting[], { opening }: CandidateLedger): boolean {
  const total = figure.token.money.magnitude;
  const start = opening?.token.money.magnitude ?? 0;
  let [moneyIn, moneyOut] = [0, 0];
  for (let index = printed.findLastIndex(({ row }) => row.entry.line.index < figure.line.index); index >= 0; index--) {
    const posting = printed[index];
    if (posting?.direction === 1) moneyIn += posting.row.magnitude;
    else moneyOut += posting?.row.magnitude ?? 0;
    if (moneyIn === total || moneyOut === total || Math.abs(moneyIn - moneyOut) === total) return true;
  }
  return moneyIn + start === total || moneyOut + start === total;
}

function countGaps(figure: Figure, section: Posting[]): Gap[] {
  const { count, token, line, label } = figure;
  // A waived fee of 0.00 is no row, but the bank may count it.
  const printed = [...new Set(section.map(({ row }) => row.table))].flatMap(({ entries }) => entries).length;
  const agrees = count === null || count === section.length || count === printed;
  if (agrees || Math.abs(netOf(section)) !== token.money.magnitude) return [];
  const message = `Page ${line.page.number} counts ${countOf(count, 'item')} under "${label}", but the statement lists ${section.length}.`;
  const { place, direction } = sectionCheck(figure, section);
  const name = `The count of "${label}" on page ${line.page.number}`;
  const failed = { of: 'count' as const, name, place, direction, printed: count, read: section.length };
  return [{ check: 'count', message, place, failed }];
}

function totalGap(failed: PrintedCheck, money: MoneyFormat): Gap {
  const message = `${failed.name} is printed as ${money(failed.printed)}, but its rows add up to ${money(failed.read)}.`;
  return { check: 'total', message, place: failed.place, failed };
}
