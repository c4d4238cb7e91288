import { SearchX } from 'lucide-react';
import { type ReactNode, useMemo, useRef, useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { plural } from '../../ui/format.ts';
import { EmptyState } from '../../ui/states.tsx';
import { useBook } from '../book-context.ts';
import { withNewTags } from '../corrections/under-way.ts';
import { Doubts } from './doubts.tsx';
import { FilterBar, type FilterProps } from './filter-bar.tsx';
import { RowActions, TaggingKeys } from './row-actions.tsx';
import { filterRows } from './row-filter.ts';
import { RowGrid } from './row-grid.tsx';
import { type RowOrder, sortRows } from './row-order.ts';
import { RowPanel } from './row-panel.tsx';
import { Totals } from './totals.tsx';
import { useSelection } from './use-selection.ts';

export function Transactions({ filter, onFilter }: FilterProps): ReactNode {
  const { data, canEdit, underWay } = useBook();
  const [order, setOrder] = useState<RowOrder>({ by: 'date', descending: false });
  const [panelOpen, setPanelOpen] = useState(false);
  const all = useMemo(() => withNewTags(data.parsed.transactions, underWay), [data, underWay]);
  const found = useMemo(() => filterRows(data, filter, all), [data, filter, all]);
  const rows = useMemo(() => sortRows(found, order), [found, order]);
  const selection = useSelection(rows, JSON.stringify(filter));
  const { current, chosen } = selection;
  const shown = panelOpen ? current : undefined;
  const grid = useRef<HTMLDivElement>(null);
  // For buttons that take themselves off the screen.
  const focusGrid = (): void => grid.current?.focus({ preventScroll: true });
  const clear = data.parsed.transactions.length > 0 && <Button onClick={() => onFilter({})}>Clear filters</Button>;

  return (
    <div className="flex min-h-0 flex-1 bg-card">
      <div className="@container flex min-w-0 flex-1 flex-col">
        <FilterBar filter={filter} onFilter={onFilter} />
        {canEdit && <Doubts filter={filter} onFilter={onFilter} />}
        {rows.length === 0 ? (
          <EmptyState icon={SearchX} title={clear ? 'No transaction matches' : 'No transactions yet'} action={clear} />
        ) : (
          <RowGrid
            scroller={grid}
            rows={rows}
            view={JSON.stringify([filter, order])}
            order={order}
            selection={selection}
            onOrder={setOrder}
            onPanel={setPanelOpen}
          />
        )}
        <div className="flex min-h-11 shrink-0 flex-wrap items-center gap-x-3 gap-y-1 border-t bg-background px-4 py-1.5 sm:px-6">
          {chosen.length > 0 && (
            <fieldset aria-label="Selected rows" className="flex min-w-0 flex-wrap items-center gap-2">
              <span className="font-medium text-primary">{plural(chosen.length, 'row')} selected</span>
              <RowActions rows={chosen} />
              <Button
                variant="ghost"
                onClick={() => {
                  selection.clear();
                  focusGrid();
                }}
              >
                Clear
              </Button>
            </fieldset>
          )}
          <Totals rows={chosen.length > 0 ? chosen : found} />
          {canEdit && <TaggingKeys rows={chosen.length > 0 ? chosen : [current ?? []].flat()} />}
        </div>
      </div>
      {shown && (
        <RowPanel
          row={shown}
          onClose={() => {
            setPanelOpen(false);
            focusGrid();
          }}
        />
      )}
    </div>
  );
}
