import { dayNumber } from '../../ledger/dates.ts';
import { absolute, type Cents, formatMoney, roundToCents, sumOf } from '../../ledger/money.ts';
import type { Signal } from '../facts/signals.ts';
import type { RowFacts, StatementFacts } from '../facts/statement-facts.ts';
import { type Line, linesOf } from '../sources/lines.ts';
import type { PageText } from '../sources/page-text.ts';
import { parseDollars } from '../values/money.ts';

// Figures that take no part in the reconciliation, so a forger who mends every balance may still forget them.

const FEE_TOTAL = /\btotal (?:overdraft|returned item) fees\b/i;
const PENALTY = /overdra|\bO\.?D\b|\bNSF\b|sufficient|uncollected|return|paid item|courtesy|^\P{L}*$/iu;
const MAX_FEE = 250_00;
const AVERAGE = /\baverage (?:daily )?ledger(?: balance)?:?(?= -?\$?\d)/i;
const COUNTED_TOTAL = /^(\d{1,4}) (?:(deposits?|credits?)|withdrawals?|debits?)\b[\p{L} /&]*(?=\$?[\d,]+\.\d\d$)/iu;
const OVERVIEW = /\b(?:beginning|opening|previous|starting) balance (?:ending|closing|new) balance$/i;
const MAY_HOLD_FIGURE = /total|average|balance|^\d{1,4} [dcw]/i;
const MIN_COUNTED = 3;

export function sideFigureSignals(page: PageText, onPage: StatementFacts[]): Signal[] {
  if (onPage.length === 0 || !onPage.every(({ reconciled }) => reconciled)) return [];
  const lines = linesOf(page);
  if (!lines.some(({ text }) => MAY_HOLD_FIGURE.test(text))) return [];
  const findings = [
    missingFees(lines, onPage),
    ...lines.flatMap((line) => [wrongAverage(line, onPage), wrongCountedTotal(line, onPage)]),
    ...overviewLines(lines).map((line) => wrongOverview(line, onPage)),
  ];
  return findings.flatMap((finding) => (finding ? { code: 'total_mismatch', page: page.number, ...finding } : []));
}

type Finding = Omit<Signal, 'code' | 'page'>;

function amountsAfter(label: RegExp, text: string): Cents[] {
  const at = text.search(label);
  const figures = at < 0 ? null : text.slice(at).match(/-?\$?[\d,]+\.\d\d\b/g);
  return (figures ?? []).flatMap((figure) => parseDollars(figure) ?? []);
}

/** US banks must total these fees for the period and the year. Whichever is smaller was charged in these rows. */
function missingFees(lines: Line[], statements: StatementFacts[]): Finding | null {
  const totals = lines.flatMap(({ text, box }) => {
    const amounts = amountsAfter(FEE_TOTAL, text);
    return amounts.length === 2 ? [{ box, amount: Math.min(...amounts) as Cents }] : [];
  });
  const printed = sumOf(totals, ({ amount }) => amount);
  const first = totals.find(({ amount }) => amount > 0);
  if (!first) return null;
  const debits = statements.flatMap(({ rows }) => rows).filter(({ amount }) => amount < 0 && amount >= -MAX_FEE);
  const totalOf = (counts: (row: RowFacts) => boolean): Cents =>
    absolute(sumOf(debits.filter(counts), ({ amount }) => amount));
  const listed = totalOf(({ description }) => PENALTY.test(description));
  if (listed >= printed) return null;
  // A bank may have a name of its own for them; fees that make up the exact difference are taken to be those.
  const unnamed = totalOf(
    ({ description, amount }) =>
      /fee|charge/i.test(description) && !PENALTY.test(description) && (printed - listed) % amount === 0,
  );
  return {
    severity: listed + unnamed >= printed ? 'low' : 'medium',
    message: 'The statement totals more overdraft and returned-item fees than it lists.',
    box: first.box,
    evidence: `It totals ${formatMoney(printed)}; its transactions show ${formatMoney(listed)}.`,
  };
}

/** "12 deposits for 8,410.00", where the rows hold exactly twelve. With another count, the bank groups them otherwise. */
function wrongCountedTotal({ text, box }: Line, statements: StatementFacts[]): Finding | null {
  const [label, count, isIn] = COUNTED_TOTAL.exec(text) ?? [];
  const printed = label ? parseDollars(text.slice(label.length)) : null;
  if (printed === null || Number(count) < MIN_COUNTED) return null;
  const sums = statements
    .map(({ rows }) => rows.filter(({ amount }) => (isIn ? amount > 0 : amount < 0)))
    .filter((rows) => rows.length === Number(count))
    .map((rows) => absolute(sumOf(rows, ({ amount }) => amount)));
  const [sum] = sums;
  if (sum === undefined || sums.includes(printed)) return null;
  const evidence = `It prints ${formatMoney(printed)}; its ${count} transactions add up to ${formatMoney(sum)}.`;
  return { severity: 'medium', message: 'A printed total is not the sum of its transactions.', box, evidence };
}

/** The lines of a table that lists each account with its two balances. */
function overviewLines(lines: Line[]): Line[] {
  const start = lines.findIndex(({ text }) => OVERVIEW.test(text)) + 1;
  const end = lines.findIndex(
    ({ text }, at) => at >= start && (/total/i.test(text) || amountsAfter(/^/, text).length !== 2),
  );
  return start > 0 ? lines.slice(start, Math.max(start, end)) : [];
}

function wrongOverview({ text, box }: Line, statements: StatementFacts[]): Finding | null {
  const printed = amountsAfter(/^/, text).map(absolute);
  const ends = statements.map(({ opening_balance, closing_balance }) => [opening_balance, closing_balance]);
  const agreeing = (balances: (Cents | null)[]): (Cents | null)[] =>
    balances.filter((balance, at) => balance !== null && absolute(balance) === printed[at]);
  if (ends.some((balances) => agreeing(balances).length === 2)) return null;
  // Two accounts may share a round balance, but not an odd one.
  const own = ends.find(
    (balances) => !balances.includes(null) && agreeing(balances).some((balance) => (balance ?? 0) % 100 !== 0),
  );
  if (!own) return null;
  const pair = (balances: (Cents | null)[]): string =>
    balances.map((balance) => formatMoney(balance as Cents)).join(' to ');
  const evidence = `It prints ${pair(printed)}; the account’s own pages go from ${pair(own)}.`;
  return { severity: 'medium', message: 'The list of accounts contradicts the account’s own balances.', box, evidence };
}

function wrongAverage({ text, box }: Line, statements: StatementFacts[]): Finding | null {
  // A round figure is the balance that waives a fee, not the account's own.
  const printed = amountsAfter(AVERAGE, text).filter((amount) => amount % 50_00 !== 0);
  const [figure] = printed;
  if (figure === undefined) return null;
  const averages = statements.map(averageBalance).filter((average) => average !== null);
  const [average] = averages;
  if (average === undefined || averages.length < statements.length) return null;
  // A bank may average over a fee period that is a day or two off the statement's.
  const isClose = (actual: Cents): boolean =>
    printed.some((amount) => Math.abs(amount - actual) <= Math.max(1_000_00, 0.25 * Math.abs(amount)));
  if (averages.some(isClose)) return null;
  const evidence = `It prints ${formatMoney(figure)}; its transactions give ${formatMoney(average)}.`;
  return { severity: 'medium', message: 'The average balance does not follow from the transactions.', box, evidence };
}

function averageBalance({ period_start, period_end, opening_balance, rows }: StatementFacts): Cents | null {
  if (!period_start || !period_end || opening_balance === null) return null;
  const [first, last] = [dayNumber(period_start), dayNumber(period_end)];
  const daysHeld = (day: number): number => Math.max(0, last - Math.max(first, day) + 1);
  const weighted = rows.reduce((sum, { date, amount }) => sum + amount * daysHeld(dayNumber(date)), 0);
  return last > first ? roundToCents(opening_balance + weighted / (last - first + 1)) : null;
}
