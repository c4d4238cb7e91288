import { daysBetween, monthOf } from '../../ledger/dates.ts';
import { absolute, type Cents, formatMoney, sumOf } from '../../ledger/money.ts';
import type { Parsed } from '../book-data.ts';
import { groupBy, unique } from '../collections.ts';
import { sayCount, sayDate, sayPercent, sayPeriod } from '../phrasing.ts';
import type { Policy } from '../policy.ts';
import { PAYMENTS_A_MONTH } from '../positions/payments-a-month.ts';
import type { Transaction, Warning } from '../schema/ledger.ts';
import type { Position, Schedule } from '../schema/positions.ts';
import type { RedFlag } from '../schema/screening.ts';
import type { Category } from '../schema/tags.ts';
import { accountNamedIn } from '../tagging/own-money-rules.ts';
import { fullMonths } from './months.ts';
import type { Scope } from './scope.ts';
import type { Measured } from './screening.ts';

interface Evidence {
  parsed: Parsed;
  policy: Policy;
  scope: Scope;
  analytics: Measured;
  /** Rows of every account, cards too, that nobody excluded. */
  rows: readonly Transaction[];
}

type Finding = Pick<RedFlag, 'code' | 'severity' | 'title' | 'message'> &
  Partial<Pick<RedFlag, 'position_ids' | 'document_ids' | 'book_ids' | 'unreconciled'>> & {
    rows?: readonly Transaction[];
  };

const SEVERITIES: readonly RedFlag['severity'][] = ['high', 'medium', 'low'];

export function redFlags(evidence: Evidence): RedFlag[] {
  const { scope, parsed } = evidence;
  const positionRows = groupBy(
    evidence.rows.filter(({ position_id }) => position_id),
    ({ position_id }) => position_id,
  );
  const findings = [
    ...scope.positions.flatMap((position) =>
      positionFlags(position, positionRows.get(position.id) ?? [], evidence).map((flag) => ({
        ...flag,
        position_ids: [position.id],
      })),
    ),
    ...stacking(scope, positionRows),
    ...troublingPayees(evidence),
    ...missingAccounts(evidence),
    ...fallingRevenue(evidence),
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

/** In the currency of each account that the rows are in. */
function sayTotal(rows: readonly Transaction[], { accounts }: Parsed): string {
  const currencies = new Map(accounts.map(({ id, currency }) => [id, currency]));
  const byCurrency = [...groupBy(rows, ({ account_id }) => currencies.get(account_id))];
  return byCurrency
    .map(([currency, own]) =>
      formatMoney(
        sumOf(own, ({ amount }) => absolute(amount)),
        currency,
      ),
    )
    .join(' and ');
}

function positionFlags(
  position: Position,
  rows: readonly Transaction[],
  { parsed, policy, analytics }: Evidence,
): Finding[] {
  const { lender, status, last_payment_date, returned_payment_count } = position;
  const money = (amount: Cents): string => formatMoney(amount, position.currency);
  const end = analytics.basis.period_end;
  const flags: Finding[] = [];

  const recent = rows.filter(
    ({ tag, date }) => tag === 'loan_disbursement' && end && daysBetween(date, end) <= policy.recent_funding_days,
  );
  const latest = recent.at(-1);
  if (latest && position.type !== 'factoring') {
    const message = `${lender} sent ${sayTotal(recent, parsed)}, most recently on ${sayDate(latest.date)}.`;
    flags.push({
      code: 'recent_funding',
      severity: 'high',
      title: `Recent funding from ${lender}`,
      message,
      rows: recent,
    });
  }
  if (status === 'stopped' && last_payment_date) {
    const message = `The last payment was on ${sayDate(last_payment_date)}, with no sign of a payoff. Ask for a zero-balance letter, or for the account that now pays it.`;
    flags.push({ code: 'stopped_payments', severity: 'high', title: `Payments to ${lender} stopped`, message, rows });
  }
  if (returned_payment_count > 0) {
    const ids = new Set(
      parsed.returned_items.filter((item) => item.position_id === position.id).flatMap((item) => item.transaction_ids),
    );
    const bounced = parsed.transactions.filter(
      (row) => ids.has(row.id) || (row.tag === 'returned_payment' && row.position_id === position.id),
    );
    const message = `${sayCount(returned_payment_count, 'payment')} to ${lender} came back unpaid.`;
    const severity = returned_payment_count >= 3 ? 'high' : 'medium';
    flags.push({
      code: 'returned_debt_payments',
      severity,
      title: `Returned payments to ${lender}`,
      message,
      rows: bounced,
    });
  }
  const [before, after] = position.schedules.slice(-2);
  if (
    position.type === 'mca' &&
    before &&
    after &&
    before.last_date <= after.first_date &&
    pace(after) < 0.9 * pace(before)
  ) {
    const terms = `from ${money(before.amount)} ${before.frequency} to ${money(after.amount)} ${after.frequency}`;
    const message = `The payment went ${terms} on ${sayDate(after.first_date)}, which can mean a workout.`;
    flags.push({ code: 'lowered_payment', severity: 'medium', title: `${lender} lowered its payment`, message, rows });
  }
  return flags;
}

function pace({ amount, frequency }: Schedule): number {
  return frequency === 'irregular' ? Number.NaN : amount * PAYMENTS_A_MONTH[frequency];
}

function stacking({ positions }: Scope, positionRows: ReadonlyMap<string | null, Transaction[]>): Finding[] {
  const advances = positions.filter(({ type, status }) => type === 'mca' && status === 'active');
  if (advances.length < 2) return [];
  return [
    {
      code: 'stacking',
      severity: advances.length > 2 ? 'high' : 'medium',
      title: `${advances.length} advances at once`,
      message: `The business is paying ${unique(advances.map(({ lender }) => lender)).join(', ')}.`,
      position_ids: advances.map(({ id }) => id),
      rows: advances.flatMap(({ id }) => positionRows.get(id) ?? []),
    },
  ];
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
    ({ tag, paired_with, category }) => tag === 'internal_transfer' && !paired_with && category !== 'card_payment',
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
      message: `True revenue in the last full month was ${sayPercent(-change)} below the mean of the months before it.`,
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
          ? `misses its printed balance by ${formatMoney(absolute(discrepancy), currency)}`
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
  if (code === 'balance_break')
    return [{ code, severity: 'high', title: 'Balances do not join up', message, document_ids }];
  return code === 'conflicting_statements'
    ? [{ code, severity: 'high', title: 'Two files disagree', message, document_ids }]
    : [];
}

function submittedBefore({ earlier_submissions: books }: Parsed): Finding[] {
  if (books.length === 0) return [];
  const nouns = { ein: 'EIN', account: 'bank account', business_name: 'business name' };
  const shared = unique(books.flatMap(({ matched_on }) => matched_on)).map((kind) => nouns[kind]);
  const message = `This Book shares its ${shared.join(' and ')} with ${books.map(({ name }) => name).join(', ')}.`;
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
