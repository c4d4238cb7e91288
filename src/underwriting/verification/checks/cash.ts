import { addDays, type CalendarDate } from '../../../ledger/dates.ts';
import { type Cents, sumOf } from '../../../ledger/money.ts';
import { sayDate } from '../../../ledger/phrasing.ts';
import type { Account, Statement } from '../../schema/ledger.ts';
import type { CrossCheck, FinancialReport } from '../../schema/papers.ts';
import { headlinePeriod } from '../financial-reports.ts';
import {
  amountValue,
  compareAmounts,
  type Evidence,
  type Finding,
  notAvailable,
  reportsOf,
  reportValue,
  restingOn,
  type Value,
  withNote,
} from './comparison.ts';

/** Books count checks that have not cleared, and the till. */
const TOLERANCE = 0.1;
const PETTY_CASH = 500_00;

export function cashOnHand(evidence: Evidence): CrossCheck[] {
  if (evidence.accounts.length === 0) return [];
  return reportsOf(evidence, 'balance_sheet').map((report) => ({
    check: 'cash',
    title: 'Balance sheet’s cash against the bank',
    ...restingOn(report, againstBank(report, evidence)),
  }));
}

function againstBank(report: FinancialReport, evidence: Evidence): Finding {
  const headline = headlinePeriod(report);
  for (const period of [headline, ...report.periods]) {
    const bank = period.end && balanceOn(period.end, evidence);
    if (!bank) continue;
    const cash = reportValue('Balance sheet', report, period, 'cash');
    const finding = compareAmounts('Cash on the balance sheet', cash, 'the bank’s balance that day', bank, TOLERANCE);
    const gap = (cash.amount ?? Infinity) - (bank.amount ?? 0);
    if (Math.abs(gap) <= PETTY_CASH) return { ...finding, result: 'agrees' };
    return withNote(finding, finding.result === 'differs' && gap > 0 && 'The business may have another account.');
  }
  const why = headline.end
    ? `The statements do not give every account’s balance on ${sayDate(headline.end)}, so they cannot be compared.`
    : 'The balance sheet’s date was not found. Type it in from the page.';
  return notAvailable(why, reportValue('Balance sheet', report, headline, 'cash'));
}

function balanceOn(day: CalendarDate, { headlineAccounts, dailyBalances }: Evidence): Value | null {
  const closing = dailyBalances.find(({ date }) => date === day)?.accounts ?? {};
  const knownFor = ({ id, statements }: Account): { balance: Cents; statement: Statement }[] => {
    const included = statements.filter(({ excluded }) => !excluded);
    const covering = included.find(({ period_start: from, period_end: to }) => from && to && from <= day && day <= to);
    // A year's last balance is also where January's statement opens.
    const statement = covering ?? included.find(({ period_start }) => period_start === addDays(day, 1));
    const balance = (covering ? closing[id] : statement?.opening_balance) ?? null;
    return statement && balance !== null ? [{ balance, statement }] : [];
  };
  const known = headlineAccounts.flatMap(knownFor);
  const statement = known[0]?.statement;
  if (!statement || known.length < headlineAccounts.length) return null;
  const source = { document_id: statement.document_id, page: statement.pages[0] };
  return amountValue(
    `Bank, ${sayDate(day)}`,
    sumOf(known, ({ balance }) => balance),
    source,
  );
}
