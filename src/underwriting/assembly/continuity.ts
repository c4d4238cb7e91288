import { neighbours, unique } from '../../common/collections.ts';
import { isDepositAccount } from '../../ledger/accounts.ts';
import { addDays, type CalendarDate, daysBetween } from '../../ledger/dates.ts';
import { formatMoney } from '../../ledger/money.ts';
import { sayDate, sayPeriod } from '../../ledger/phrasing.ts';
import { daysOf, isBankingDayNumber, spanOf } from '../periods.ts';
import type { Account, Statement, Warning } from '../schema/ledger.ts';

type Dated = Statement & { period_start: CalendarDate; period_end: CalendarDate };

/** A download shows no trace of the quiet days at its ends. */
const QUIET_DAYS = 7;
/** Accounts close their statements on different days, so less than this at either end is no missing statement. */
const SHORTEST_MONTH = 28;

/** Missing months, and closing balances that are not the next opening. */
export function checkContinuity(accounts: readonly Account[]): Warning[] {
  const deposits = accounts.filter(({ type }) => isDepositAccount(type));
  const whole = spanOf(deposits.flatMap(datedStatements));
  return accounts.flatMap((account) => [
    ...neighbours(datedStatements(account)).flatMap(([earlier, later]) => checkJoin(account, earlier, later)),
    ...(whole && deposits.includes(account) ? checkEnds(account, whole.start, whole.end) : []),
  ]);
}

function datedStatements({ statements }: Account): Dated[] {
  return statements.filter((each): each is Dated => !each.excluded && !!each.period_start && !!each.period_end);
}

function checkJoin(account: Account, earlier: Dated, later: Dated): Warning[] {
  const gap = { period_start: addDays(earlier.period_end, 1), period_end: addDays(later.period_start, -1) };
  const [closing, opening] = [earlier.closing_balance, later.opening_balance];
  const breaks = closing !== null && opening !== null && closing !== opening;
  const days = daysOf(gap);
  const inferred = earlier.period_inferred || later.period_inferred;
  const quiet = inferred && !breaks && (days.length <= QUIET_DAYS || (closing !== null && opening !== null));
  // Empty months inside one download have a warning already.
  const isOneDownload = earlier.document_id === later.document_id && earlier.pages.length === 0;
  if (days.some(isBankingDayNumber) && !quiet && !isOneDownload)
    return [missing(account, gap.period_start, gap.period_end, [earlier, later])];
  if (!breaks) return [];

  const closes = `closes at ${formatMoney(closing, account.currency)} on ${sayDate(earlier.period_end)}`;
  const message = `${account.label} ${closes}, but the next statement opens at ${formatMoney(opening, account.currency)}.`;
  return [{ code: 'balance_break', message, account_id: account.id, document_ids: documentsOf([earlier, later]) }];
}

/** An account that opens or closes at zero may not have existed for the rest of the Book. */
function checkEnds(account: Account, start: CalendarDate, end: CalendarDate): Warning[] {
  const statements = datedStatements(account);
  const [first, last] = [statements[0], statements.at(-1)];
  const warnings: Warning[] = [];
  if (first && first.opening_balance !== 0 && daysBetween(start, first.period_start) >= SHORTEST_MONTH) {
    warnings.push(missing(account, start, addDays(first.period_start, -1), [first]));
  }
  if (last && last.closing_balance !== 0 && daysBetween(last.period_end, end) >= SHORTEST_MONTH) {
    warnings.push(missing(account, addDays(last.period_end, 1), end, [last]));
  }
  return warnings;
}

function missing(account: Account, start: CalendarDate, end: CalendarDate, beside: Statement[]): Warning {
  const message = `No statement covers ${account.label} from ${sayPeriod(start, end)}. Ask for it.`;
  return {
    code: 'missing_period',
    message,
    account_id: account.id,
    document_ids: documentsOf(beside),
    missing: { start, end },
  };
}

function documentsOf(statements: readonly Statement[]): string[] {
  return unique(statements.map(({ document_id }) => document_id));
}
