import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { DocumentViewer } from '../../previews/document-viewer.tsx';
import { IconButton } from '../../ui/button.tsx';
import { formatDate, formatMoney, labelOf } from '../../ui/format.ts';
import { Notice } from '../../ui/states.tsx';
import { Unreconciled } from '../../ui/unreconciled.tsx';
import { useBook } from '../book-context.ts';
import type { ShownRow } from '../corrections/under-way.ts';
import { ReadByBadge, TagBadge } from '../statuses.tsx';
import { RowActions } from './row-actions.tsx';
import { useRowContext } from './row-cells.tsx';
import type { RowFilter } from './row-filter.ts';
import { signalsOn } from './row-places.ts';

const NAMES_ITS_TAGGER = /by a (person|model)$/;
const TAGGERS = { built_in_rule: '', saved_rule: '', model: ' (suggested by a model)', person: ' (set by a person)' };

/** One row: why it has its tag, and the place where it is printed. */
export function RowPanel({ row, onClose }: { row: ShownRow; onClose(): void }): ReactNode {
  const { id, data, canEdit, showRows } = useBook();
  const { accounts, unreconciled } = useRowContext();
  const account = accounts.get(row.account_id);
  const position = data.parsed.positions.find((each) => each.id === row.position_id);
  const link = (label: string, filter: RowFilter): ReactNode => (
    <button type="button" className="link" onClick={() => showRows(filter)}>
      {label}
    </button>
  );
  const { document_id, page } = row.source;
  const [signal] = signalsOn(row, data.parsed.tampering);
  return (
    <aside
      aria-label="Transaction"
      // Events also come here from its menus and dialogs, which lie elsewhere in the page.
      onKeyDown={({ key, target, currentTarget }) =>
        key === 'Escape' && currentTarget.contains(target as Node) && onClose()
      }
      className="flex min-w-0 flex-col bg-card max-lg:absolute max-lg:inset-0 max-lg:z-20 lg:w-[48%] lg:max-w-4xl lg:border-l"
    >
      <div className="flex shrink-0 flex-col gap-1.5 border-b px-4 py-3">
        <div className="flex items-start gap-3">
          <h2 className="line-clamp-3 min-w-0 flex-1 pt-1 font-semibold wrap-anywhere">
            {row.description || 'No description'}
          </h2>
          <span className="figure text-lg font-semibold">
            {formatMoney(row.amount, account?.currency)}
            <Unreconciled when={unreconciled.has(row.statement_id)} />
          </span>
          <IconButton icon={X} label="Close" className="-mr-2" onClick={onClose} />
        </div>
        <p className="flex flex-wrap items-center gap-x-3 text-muted-foreground">
          {formatDate(row.date)} · {account?.label} · {labelOf(row.category)}
          <ReadByBadge row={row} />
          {row.counterparty && !position && link(`All of ${row.counterparty}`, { counterparty: row.counterparty })}
          {position && link(`Position: ${position.lender}`, { position: position.id })}
          {row.paired_with && link('Matching transaction', { ids: `${row.id},${row.paired_with}` })}
        </p>
        <div className="flex flex-wrap items-center gap-2">
          <p className="min-w-0 flex-1 basis-56 text-muted-foreground">
            <TagBadge tag={row.tag} doubtful={row.doubtful} /> {row.tag_reason}
            {!row.saving && !NAMES_ITS_TAGGER.test(row.tag_reason) && TAGGERS[row.tagged_by]}
            {!row.saving &&
              row.rival_tag &&
              `. It could be ${labelOf(row.rival_tag).toLowerCase()}: ${row.rival_reason}`}
          </p>
          {canEdit && (
            <div className="flex items-center gap-2">
              <RowActions rows={[row]} />
            </div>
          )}
        </div>
        {signal && (
          <Notice tone="danger" title={signal.message}>
            {signal.evidence}
          </Notice>
        )}
      </div>
      {id ? (
        <DocumentViewer bookId={id} source={row.source} />
      ) : (
        <p className="p-4 text-muted-foreground">
          From {data.parsed.documents.find((document) => document.id === document_id)?.name}
          {page ? `, page ${page}` : row.source.row && `, row ${row.source.row}`}.
        </p>
      )}
    </aside>
  );
}
