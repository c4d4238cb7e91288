import { groupBy } from '../../common/collections.ts';
import type { CalendarDate } from '../../ledger/dates.ts';
import { absolute, formatMoney, sumOf } from '../../ledger/money.ts';
import type { Parsed } from '../book-data.ts';
import type { Policy } from '../policy.ts';
import type { Transaction } from '../schema/ledger.ts';
import type { RedFlag } from '../schema/screening.ts';
import type { Scope } from './scope.ts';
import type { Measured } from './screening.ts';

export interface Evidence {
  parsed: Parsed;
  policy: Policy;
  scope: Scope;
  analytics: Measured;
  /** Rows of every account, cards too, that nobody excluded. */
  rows: readonly Transaction[];
  today: CalendarDate | undefined;
}

export type Finding = Pick<RedFlag, 'code' | 'severity' | 'title' | 'message'> &
  Partial<Pick<RedFlag, 'position_ids' | 'document_ids' | 'book_ids' | 'unreconciled'>> & {
    rows?: readonly Transaction[];
  };

/** In the currency of each account that the rows are in. */
export function sayTotal(rows: readonly Transaction[], { accounts }: Parsed): string {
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
