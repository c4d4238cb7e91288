import { lazy, type ReactNode, useMemo } from 'react';
import type { StoredDocument } from '../api/types.ts';
import { Loaded } from '../ui/states.tsx';
import { CellGrid } from './cell-grid.tsx';
import { decodeText } from './decode-text.ts';
import { linesOf, useFileBytes } from './file-address.ts';

const SheetRows = lazy(() => import('./sheet-rows.tsx'));

const SPREADSHEETS = /^(xlsx?|ods|html)$/;

/** Where the records of a feed share lines, a row's number counts records instead. */
function recordsOf(text: string, format: string): string[][] | null {
  if (format === 'plaid') return text.trim().includes('\n') ? null : plaidRecords(text);
  const tag = format === 'ofx' ? 'STMTTRNP?' : format.startsWith('camt') ? '(?:[\\w.-]+:)?Ntry' : null;
  if (!tag) return null;
  const records = text.split(new RegExp(`<${tag}[\\s>]`, 'i')).slice(1);
  if (records.slice(0, -1).every((record) => /[\r\n]/.test(record))) return null;
  return records.map((record) => [
    record
      .split(new RegExp(`</${tag}>`, 'i'), 1)
      .join()
      .replace(/\s+/g, ' ')
      .trim(),
  ]);
}

function plaidRecords(text: string): string[][] {
  const records: string[][] = [];
  JSON.parse(text, (_, value) => {
    if (value?.transaction_id) records.push([JSON.stringify(value)]);
    return value;
  });
  return records;
}

/** A bank export as numbered rows, one of them highlighted. */
export default function ExportRows({
  document,
  row,
  sheet,
}: {
  document: StoredDocument;
  row?: number;
  sheet?: string;
}): ReactNode {
  const { name, format } = document;
  const file = useFileBytes(document);
  const isSheet = SPREADSHEETS.test(format);
  const rows = useMemo(() => {
    const text = file.data && !isSheet ? decodeText(file.data) : '';
    return (text && recordsOf(text, format)) || linesOf(text);
  }, [file.data, format, isSheet]);
  return (
    <>
      <p className="flex h-10 shrink-0 items-center gap-3 border-b px-3">
        <span className="mr-auto truncate text-muted-foreground">{name}</span>
        {row && <span className="shrink-0 text-xs">Row {row}</span>}
      </p>
      <Loaded query={file}>
        {(bytes) =>
          isSheet ? (
            <SheetRows label={name} bytes={bytes} row={row} sheet={sheet} />
          ) : (
            <CellGrid label={name} rows={rows} highlightedRow={row} />
          )
        }
      </Loaded>
    </>
  );
}
