import type { Gap } from '../../statement-facts.ts';
import type { Figure } from '../layout/figures.ts';
import { groupBy } from '../layout/parts.ts';
import type { Reading } from '../reading/choose-reading.ts';
import { amountOf, type Posting, sideOf } from '../reading/postings.ts';
import { placeOf } from '../tokens/token-lines.ts';
import { overlap } from '../tokens/tokenize.ts';
import { type Direction, describesReversal } from '../vocabulary/directions.ts';
import { anyOf } from '../vocabulary/fold.ts';
import { directionOfSection, usesOnlyHeadingWords } from '../vocabulary/sections.ts';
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
export function totalGaps(reading: Reading, figures: Figure[], isDebt: boolean, money: MoneyFormat): Gap[] {
  const printed = reading.ledger.postings
    .filter(({ row }) => row.aside !== 'summary')
    .sort((a, b) => a.row.entry.line.index - b.row.entry.line.index);
  const included = reading.ledger.postings.filter(({ group }) => group.included);
  if (included.length === 0) return [];
  const sections = groupBy(printed, ({ row }) => withoutTotal(row.table.section?.key ?? ''));
  const known = new Set([
    ...[included, ...sections.values()].flatMap((postings) => sumsOf(postings, isDebt)),
    ...figures.filter(({ kind }) => kind !== 'total' && kind !== 'other').map(({ token }) => token.money.magnitude),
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
    return [totalGap(figure, Math.abs(netOf(column.length > 0 ? column : summed)), money)];
  });
  return gaps.length > 0 ? gaps : summaryGaps(summary, included, isDebt, money);
}

function withoutTotal(label: string): string {
  return label
    .replace(/\b(sub ?)?totals?( of| for)?\b|\b(for )?this period\b|\band\b/g, '')
    .replace(/ +/g, ' ')
    .trim();
}

function netOf(postings: Posting[]): number {
  return postings.reduce((sum, posting) => sum + amountOf(posting), 0);
}

function sumsOf(postings: Posting[], isDebt: boolean): number[] {
  const bySide = ([1, -1] as const).flatMap((side) => [
    netOf(postings.filter(({ direction }) => direction === side)),
    netOf(postings.filter(({ row, direction }) => (sideOf(row, isDebt) ?? direction) === side)),
  ]);
  return [netOf(postings), ...bySide].map(Math.abs);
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
function endsRun(figure: Figure, printed: Posting[], { opening }: Reading): boolean {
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
  if (
    figure.count === null ||
    figure.count === section.length ||
    Math.abs(netOf(section)) !== figure.token.money.magnitude
  )
    return [];
  const message = `Page ${figure.line.page.number} counts ${countOf(figure.count, 'item')} under "${figure.label}", but the statement lists ${section.length}.`;
  return [{ check: 'count', message, place: placeOf(figure.line) }];
}

function totalGap({ label, line, token }: Figure, sum: number, money: MoneyFormat): Gap {
  const message = `"${label}" on page ${line.page.number} is printed as ${money(token.money.magnitude)}, but its rows add up to ${money(sum)}.`;
  return { check: 'total', message, place: placeOf(line) };
}

const MAX_SUMMARY_LINES = 24;

/** The figures that stand between an opening and a closing balance, in their column or on their line. */
function summaryOf({ opening, closing }: Reading, figures: Figure[]): Figure[] {
  const like = (chosen: Figure | null, from: number): Figure | undefined =>
    figures.find(
      ({ kind, token, line }) =>
        line.index >= from && kind === chosen?.kind && token.money.magnitude === chosen.token.money.magnitude,
    );
  const first = like(opening, 0);
  const last = first && like(closing, first.line.index);
  if (!first || !last || last.line.index - first.line.index > MAX_SUMMARY_LINES) return [];
  const between = figures.slice(figures.indexOf(first) + 1, figures.indexOf(last));
  return between.filter(({ token }) => first.line === last.line || overlap(token, first.token) > -first.line.size);
}

function directionOfFigure({ label }: Figure, isDebt: boolean): Direction | null {
  const direction = directionOfSection(label);
  if (direction === 'payments') return isDebt ? 1 : -1;
  return direction ?? (/interest/.test(label) ? (isDebt ? -1 : 1) : null);
}

function sideAgrees(summary: Figure[], included: Posting[], isDebt: boolean, side: Direction | null): boolean {
  const lines: number[] = summary
    .filter((figure) => directionOfFigure(figure, isDebt) === side)
    .map(({ token }) => token.money.magnitude);
  const total = lines.reduce((a, b) => a + b, 0);
  const reversals = included
    .filter(({ row }) => describesReversal(row.entry.description))
    .map(({ row }) => row.magnitude);
  const netted = [0, ...reversals, reversals.reduce((a, b) => a + b, 0)];
  // One line may be the total of the others.
  return sumsOf(included, isDebt).some((sum) => lines.includes(sum) || netted.includes(sum - total));
}

/** Where a summary's money out agrees with the rows, its money in must too, and the other way round. */
function summaryGaps(summary: Figure[], included: Posting[], isDebt: boolean, money: MoneyFormat): Gap[] {
  if (summary.some((figure) => figure.token.money.magnitude !== 0 && !directionOfFigure(figure, isDebt))) return [];
  return ([1, -1] as const).flatMap((side) => {
    const lines = summary.filter((figure) => directionOfFigure(figure, isDebt) === side);
    const [first] = lines;
    if (
      !first ||
      sideAgrees(summary, included, isDebt, side) ||
      !sideAgrees(summary, included, isDebt, side === 1 ? -1 : 1)
    )
      return [];
    const total = lines.reduce((sum, { token }) => sum + token.money.magnitude, 0);
    const sum = Math.abs(netOf(included.filter(({ direction }) => direction === side)));
    const message = `The summary on page ${first.line.page.number} gives ${money(total)} of money ${side === 1 ? 'in' : 'out'}, but the rows add up to ${money(sum)}.`;
    return [{ check: 'total' as const, message, place: placeOf(first.line) }];
  });
}
