import { groupBy, unique } from '../../common/collections.ts';
import { type CalendarDate, daysBetween, monthOf } from '../../ledger/dates.ts';
import { absolute, formatMoney } from '../../ledger/money.ts';
import { sayCount, sayDate, sayPercent, sayPeriod } from '../../ledger/phrasing.ts';
import type { Parsed } from '../book-data.ts';
import { DAYS_A_MONTH } from '../cadence.ts';
import type { Transaction, Warning } from '../schema/ledger.ts';
import type { RedFlag } from '../schema/screening.ts';
import type { Category } from '../schema/tags.ts';
import { accountNamedIn } from '../tagging/parse/wording.ts';
import { debtFlags } from './debt-flags.ts';
import { type Evidence, type Finding, sayTotal } from './findings.ts';
import { fullMonths } from './months.ts';

const SEVERITIES: readonly RedFlag['severity'][] = ['high', 'medium', 'low'];

export function redFlags(evidence: Evidence): RedFlag[] {
  const { scope, parsed } = evidence;
  const findings = [
    ...debtFlags(evidence),
    ...troublingPayees(evidence),
    ...missingAccounts(evidence),
    ...largeDeposits(evidence),
    ...fallingRevenue(evidence),
    ...outOfDate(evidence),
    ...unreconciledStatements(parsed),
    ...parsed.warnings.flatMap(warningFlag),
    ...submittedBefore(parsed),
  ];
  const flags = findings.map(({ rows = [], code, severity, title, message, ...links }) => ({
    code,
    severity,
    title,
    message,
    transaction_ids: rows.map(({ id }) => id),
    position_ids: links.position_ids ?? [],
    document_ids: links.document_ids ?? [],
    book_ids: links.book_ids ?? [],
    unreconciled: links.unreconciled ?? scope.restsOnUnreconciled(rows),
  }));
  return flags.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
}

const TROUBLING: (Pick<RedFlag, 'severity' | 'title'> & { code: RedFlag['code'] & Category; to: string })[] = [
  {
    code: 'debt_settlement',
    severity: 'high',
    title: 'Debt settlement',
    to: 'to a collector or settlement firm, which suggests a default',
  },
  { code: 'levy', severity: 'high', title: 'Levy or legal order', to: 'under a levy, garnishment or legal order' },
  { code: 'gambling', severity: 'medium', title: 'Gambling', to: 'to casinos or betting sites' },
];

function troublingPayees({ rows, parsed }: Evidence): Finding[] {
  return TROUBLING.flatMap(({ to, ...flag }) => {
    const found = rows.filter(({ category }) => category === flag.code);
    const message = `${sayTotal(found, parsed)} in ${sayCount(found.length, 'payment')} went ${to}.`;
    return found.length > 0 ? [{ ...flag, message, rows: found }] : [];
  });
}

function missingAccounts({ rows, parsed }: Evidence): Finding[] {
  const supplied = new Set(parsed.accounts.map(({ last4 }) => last4));
  const unpaired = rows.filter(
    ({ tag, paired_with, category }) =>
      tag === 'internal_transfer' && !paired_with && category !== 'card_payment' && category !== 'investment',
  );
  return [...groupBy(unpaired, ({ description }) => accountNamedIn(description))]
    .filter(([last4]) => last4 === null || !supplied.has(last4))
    .map(([last4, own]) => ({
      code: 'missing_account',
      severity: last4 ? 'medium' : 'low',
      title: last4 ? `Ask for …${last4}` : 'Ask for the other account',
      message: `${sayTotal(own, parsed)} in ${sayCount(own.length, 'transfer')} moved to or from ${last4 ? `account …${last4}` : 'an account'} whose statements were not supplied.`,
      rows: own,
    }));
}

/** A deposit is unusual if it is this share of a month's other revenue, and this many times all but a few of the others. */
const LARGE_DEPOSIT = { shareOfMonth: 0.35, times: 3, few: 3 };

/** It stays a flag when the deposit is a true sale, as the next months may not bring another. */
function largeDeposits({ rows, scope, analytics, parsed }: Evidence): Finding[] {
  const sales = rows.filter((row) => row.amount > 0 && scope.inHeadline(row) && scope.affectsRevenue(row));
  const amounts = Float64Array.from(sales, ({ amount }) => amount).sort();
  const usual = amounts.at(-1 - LARGE_DEPOSIT.few) ?? Infinity;
  const months = Math.max(1, analytics.days_covered / DAYS_A_MONTH);
  const isLarge = ({ amount }: Transaction): boolean =>
    amount >= LARGE_DEPOSIT.times * usual &&
    amount * months >= LARGE_DEPOSIT.shareOfMonth * ((analytics.true_revenue ?? 0) - amount);
  return sales.filter(isLarge).map((row) => ({
    code: 'large_deposit',
    severity: row.rival_tag ? 'medium' : 'low',
    title: 'A large, unusual deposit',
    message: `${sayTotal([row], parsed)}${row.counterparty ? ` from ${row.counterparty}` : ''} on ${sayDate(row.date)} counts as revenue, and is far above this business’s other deposits. Ask for the invoice.`,
    rows: [row],
  }));
}

/** By then a whole month's statement has been issued, with two weeks to send it in. */
const OUT_OF_DATE_DAYS = 45;

export function isOutOfDate(lastDay: CalendarDate | null, today: CalendarDate | undefined): boolean {
  return lastDay !== null && today !== undefined && daysBetween(lastDay, today) > OUT_OF_DATE_DAYS;
}

function outOfDate({ analytics: { basis }, today }: Evidence): Finding[] {
  if (!basis.period_end || !isOutOfDate(basis.period_end, today)) return [];
  const message = `The statements end on ${sayDate(basis.period_end)}, more than ${OUT_OF_DATE_DAYS} days ago. Ask for the latest ones.`;
  return [{ code: 'out_of_date', severity: 'medium', title: 'The statements are out of date', message }];
}

const SHARP_FALL = -0.25;

function fallingRevenue({ analytics, scope, rows }: Evidence): Finding[] {
  const change = analytics.revenue_trend.latest_change;
  if (change === null || change > SHARP_FALL) return [];
  const month = fullMonths(analytics.months).at(-1)?.month;
  return [
    {
      code: 'falling_revenue',
      severity: 'medium',
      title: 'Revenue fell sharply',
      message: `True revenue in the last full month was ${sayPercent(-change)} below the average of the months before it.`,
      rows: rows.filter((row) => monthOf(row.date) === month && scope.inHeadline(row) && scope.affectsRevenue(row)),
      unreconciled: analytics.monthly_average.unreconciled,
    },
  ];
}

function unreconciledStatements({ accounts }: Parsed): Finding[] {
  return accounts.flatMap(({ label, currency, statements }) =>
    statements
      .filter(({ reconciled, excluded }) => reconciled === false && !excluded)
      .map(({ period_start, period_end, discrepancy, document_id }): Finding => {
        const period = period_start && period_end ? `, ${sayPeriod(period_start, period_end)},` : '';
        const gap = discrepancy
          ? `differs from its printed balance by ${formatMoney(absolute(discrepancy), currency)}`
          : 'contradicts its own figures';
        const message = `${label}${period} ${gap}. Review it before relying on the figures.`;
        return {
          code: 'unreconciled_statement',
          severity: 'high',
          title: 'A statement does not add up',
          message,
          document_ids: [document_id],
          unreconciled: true,
        };
      }),
  );
}

function warningFlag({ code, message, document_ids }: Warning): Finding[] {
  if (code === 'missing_period')
    return [{ code, severity: 'medium', title: 'Missing statement', message, document_ids }];
  if (code === 'still_reading')
    return [{ code, severity: 'high', title: 'Some files are still being read', message, document_ids }];
  if (code === 'balance_break')
    return [{ code, severity: 'high', title: 'Balances do not carry over', message, document_ids }];
  return code === 'conflicting_statements'
    ? [{ code, severity: 'high', title: 'Two files disagree', message, document_ids }]
    : [];
}

function submittedBefore({ earlier_submissions: books }: Parsed): Finding[] {
  if (books.length === 0) return [];
  const nouns = { ein: 'EIN', account: 'bank account', business_name: 'business name' };
  const shared = unique(books.flatMap(({ matched_on }) => matched_on)).map((kind) => nouns[kind]);
  const past = books.map(({ name, history }) => ` ${name} ${history ?? 'is still open'}.`);
  const message = `This Book has the same ${shared.join(' and ')} as ${books.length === 1 ? 'an earlier one' : 'earlier ones'}.${past.slice(0, 3).join('')}`;
  return [
    {
      code: 'submitted_before',
      severity: 'medium',
      title: 'Submitted before',
      message,
      book_ids: books.map(({ book_id }) => book_id),
    },
  ];
}
