import { type ReactNode, useMemo, useState } from 'react';
import type { BookData } from '../api/types.ts';
import { TAB_CLASS } from '../ui/layout.tsx';
import { BookContext, type BookScope } from './book-context.ts';
import { Overview } from './overview/overview.tsx';
import type { RowFilter } from './transactions/row-filter.ts';
import { Transactions } from './transactions/transactions.tsx';

/** The overview and transactions of any Book data. It needs no router or session, and fills a flex column. */
export function ReadOnlyBook({ data }: { data: BookData }): ReactNode {
  const [filter, showRows] = useState<RowFilter | null>(null);
  const scope = useMemo<BookScope>(
    () => ({ id: null, data, currency: data.analytics.basis.currency, canEdit: false, showRows, showSource() {} }),
    [data],
  );
  return (
    <BookContext value={scope}>
      <nav aria-label="Book" className="flex shrink-0 border-b bg-card px-1.5 sm:px-3.5">
        <button type="button" aria-current={!filter && 'page'} className={TAB_CLASS} onClick={() => showRows(null)}>
          Overview
        </button>
        <button type="button" aria-current={filter ? 'page' : false} className={TAB_CLASS} onClick={() => showRows({})}>
          Transactions
        </button>
      </nav>
      <div className="relative flex min-h-0 flex-1 flex-col overflow-y-auto">
        {filter ? <Transactions filter={filter} onFilter={showRows} /> : <Overview />}
      </div>
    </BookContext>
  );
}
