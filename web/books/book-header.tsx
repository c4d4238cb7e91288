import { Link, useLocation, useNavigate } from '@tanstack/react-router';
import { ChevronDown, Download, History, Pencil, Trash2 } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useEffect, useRef, useState } from 'react';
import { api } from '../api/client.ts';
import { useAction } from '../api/queries.ts';
import type { DealStatus } from '../api/types.ts';
import { useBook } from '../book/book-context.ts';
import { HistoryDialog } from '../book/corrections/history.tsx';
import { currentDocument, needsAttention } from '../book/documents/current-document.ts';
import { useDownloads } from '../book/downloads.ts';
import { lastChats } from '../book/last-chats.ts';
import { DEAL_STATUSES, DealStatusBadge, isDecided } from '../book/statuses.tsx';
import { editBook, useAddDocuments, useStoredBook } from '../book/stored-book.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { DialogButton, FormDialog } from '../ui/dialog.tsx';
import { Field, Input } from '../ui/fields.tsx';
import { FileButton } from '../ui/files.tsx';
import { formatNumber, formatPeriod, labelOf } from '../ui/format.ts';
import { TAB_CLASS } from '../ui/layout.tsx';
import { Menu, MenuChoice, MenuItem, MoreMenu } from '../ui/menu.tsx';
import { Spinner } from '../ui/states.tsx';

const BookActions = lazy(() => import('../connectors/book-actions.tsx'));

export function BookHeader({ updating }: { updating: boolean }): ReactNode {
  const book = useStoredBook();
  const { data, canEdit } = useBook();
  const add = useAddDocuments(book.id);
  const { period_start, period_end } = data.analytics.basis;
  return (
    <div className="shrink-0 border-b bg-card px-4 pt-3 sm:px-6">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <div className="flex min-w-0 flex-1 basis-72 items-center gap-3">
          <h1 className="truncate text-lg font-semibold tracking-tight">{book.name}</h1>
          <StatusMenu />
          {period_start && (
            <span className="shrink-0 text-muted-foreground max-lg:hidden">
              {formatPeriod(period_start, period_end)}
            </span>
          )}
          <span role="status" className="flex shrink-0 items-center gap-1.5 text-xs text-muted-foreground">
            {updating && (
              <>
                <Spinner />
                <span className="max-sm:sr-only">Updating figures…</span>
              </>
            )}
          </span>
        </div>
        <div className="flex flex-wrap items-center gap-2">
          <Suspense>
            <BookActions />
          </Suspense>
          <DialogButton icon={History} dialog={(close) => <HistoryDialog onClose={close} />}>
            <span className="max-md:sr-only">History</span>
          </DialogButton>
          <DownloadMenu />
          {canEdit && (
            <>
              <FileButton busy={add.isPending} onFiles={add.mutate}>
                <span className="max-md:sr-only">Add documents</span>
              </FileButton>
              <BookMenu />
            </>
          )}
        </div>
      </div>
      <Tabs />
    </div>
  );
}

function Tabs(): ReactNode {
  const { id, documents } = useStoredBook();
  const { parsed } = useBook().data;
  const { transactions, tampering } = parsed;
  const toReview = documents.filter((stored) => needsAttention(currentDocument(stored, parsed))).length;
  const atRisk = tampering.filter(({ risk }) => risk === 'high' || risk === 'medium').length;
  const nav = useRef<HTMLElement>(null);
  const { pathname } = useLocation();
  useEffect(() => {
    nav.current
      ?.querySelector(`[href="${CSS.escape(pathname)}"]`)
      ?.scrollIntoView({ block: 'nearest', inline: 'center' });
  }, [pathname]);
  const tabs = [
    ['/books/$id', 'Overview', null],
    ['/books/$id/transactions', 'Transactions', <Badge key="rows">{formatNumber(transactions.length)}</Badge>],
    [
      '/books/$id/documents',
      'Documents',
      <Badge key="files" tone={toReview ? 'warning' : 'neutral'}>
        {toReview ? `${toReview} to review` : documents.length}
      </Badge>,
    ],
    ['/books/$id/financials', 'Financials', null],
    [
      '/books/$id/verification',
      'Verification',
      atRisk > 0 && (
        <Badge key="risk" tone="danger">
          {atRisk} at risk
        </Badge>
      ),
    ],
    ['/books/$id/follow-up', 'Follow-up', null],
    ['/books/$id/decision', 'Decision', null],
    ['/books/$id/spreadsheet', 'Spreadsheet', null],
    ['/books/$id/chat', 'Chat', null],
  ] as const;
  return (
    <nav ref={nav} aria-label="Book" className="-mx-2.5 mt-1 -mb-px flex overflow-x-auto">
      {tabs.map(([to, label, badge]) => (
        <Link
          key={to}
          to={to}
          params={{ id }}
          search={label === 'Chat' ? () => ({ chat: lastChats.get(id) }) : undefined}
          activeOptions={{ exact: true, includeSearch: false }}
          className={TAB_CLASS}
        >
          {label}
          {badge}
        </Link>
      ))}
    </nav>
  );
}

function StatusMenu(): ReactNode {
  const { id, deal_status } = useStoredBook();
  const change = useAction((status: DealStatus) => editBook(id, { deal_status: status }, { deal_status }));
  const navigate = useNavigate();
  // A decision makes a record, so it goes by the form that asks for its reasons.
  const choose = (status: DealStatus): unknown =>
    isDecided(status)
      ? navigate({ to: '/books/$id/decision', params: { id }, search: { decide: status } })
      : change.mutate(status);
  if (!useBook().canEdit) return <DealStatusBadge status={deal_status} />;
  const trigger = (
    <button type="button" aria-label={`Deal status: ${labelOf(deal_status)}`} className="flex h-7 items-center rounded">
      <DealStatusBadge status={deal_status}>
        <ChevronDown className="size-3" />
      </DealStatusBadge>
    </button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuChoice
        label="Deal status"
        value={deal_status}
        options={DEAL_STATUSES.map((value) => ({ value, label: labelOf(value) }))}
        onChange={choose}
      />
    </Menu>
  );
}

function DownloadMenu(): ReactNode {
  const { downloads, busy } = useDownloads();
  const trigger = (
    <Button icon={Download} busy={busy}>
      <span className="max-md:sr-only">Download</span>
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      {downloads.map(({ label, icon, save }) => (
        <MenuItem key={label} icon={icon} onSelect={save}>
          {label}
        </MenuItem>
      ))}
    </Menu>
  );
}

function BookMenu(): ReactNode {
  const { id, name } = useStoredBook();
  const navigate = useNavigate();
  const [open, setOpen] = useState<'rename' | 'delete' | null>(null);
  const close = (): void => setOpen(null);
  return (
    <>
      <MoreMenu label="More about this Book">
        <MenuItem icon={Pencil} onSelect={() => setOpen('rename')}>
          Rename
        </MenuItem>
        <MenuItem icon={Trash2} danger onSelect={() => setOpen('delete')}>
          Delete Book
        </MenuItem>
      </MoreMenu>
      {open === 'rename' && (
        <FormDialog
          title="Rename Book"
          submitLabel="Rename"
          onClose={close}
          draft={`name of ${id}`}
          saved={{ name }}
          onSubmit={({ text, seen }) => editBook(id, { name: text('name') }, seen)}
        >
          <Field label="Name">
            <Input name="name" required maxLength={200} defaultValue={name} />
          </Field>
        </FormDialog>
      )}
      {open === 'delete' && (
        <FormDialog
          title={`Delete ${name}?`}
          description="Its documents, corrections and chats are deleted, and their links stop working. This cannot be undone."
          submitLabel="Delete Book"
          variant="danger"
          onClose={close}
          onSubmit={() => api.delete('/api/books/{id}', { params: { id } }).then(() => navigate({ to: '/' }))}
        />
      )}
    </>
  );
}
