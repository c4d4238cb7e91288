import { type ReactNode, useMemo, useState } from 'react';
import type { BookData } from '../api/types.ts';
import { TAB_CLASS } from '../ui/layout.tsx';
import { BookContext, type BookScope } from './book-context.ts';
import { Overview } from './overview/overview.tsx';
import type { RowFilter } from './transactions/row-filter.ts';
import { Transactions } from './transactions/transactions.tsx';

interface ReadOnlyBookProps {
  data: BookData;
  /** The content of a third tab. */
  spreadsheet?: ReactNode;
}

/** The overview and transactions of any Book data. It needs no router or session, and fills a flex column. */
export function ReadOnlyBook({ data, spreadsheet }: ReadOnlyBookProps): ReactNode {
  const [{ tab, filter }, setView] = useState<{ tab: string; filter: RowFilter }>({ tab: 'Overview', filter: {} });
  const scope = useMemo<BookScope>(
    () => ({
      id: null,
      data,
      currency: data.analytics.basis.currency,
      canEdit: false,
      underWay: [],
      showRows: (filter) => setView({ tab: 'Transactions', filter }),
      showSource() {},
    }),
    [data],
  );
  const tabs: Record<string, ReactNode> = {
    Overview: <Overview />,
    Transactions: <Transactions filter={filter} onFilter={scope.showRows} />,
    Spreadsheet: spreadsheet,
  };
  return (
    <BookContext value={scope}>
      <nav aria-label="Book" className="flex shrink-0 border-b bg-card px-1.5 sm:px-3.5">
        {Object.keys(tabs)
          .filter((name) => tabs[name])
          .map((name) => (
            <button
              key={name}
              type="button"
              aria-current={name === tab && 'page'}
              className={TAB_CLASS}
              onClick={() => setView({ tab: name, filter: {} })}
            >
              {name}
            </button>
          ))}
      </nav>
      <div key={tab} className="relative flex min-h-0 flex-1 flex-col overflow-y-auto">
        {tabs[tab]}
      </div>
    </BookContext>
  );
}
