import { type ReactNode, useMemo } from 'react';
import type { StoredDocument } from '../api/types.ts';
import { Loaded } from '../ui/states.tsx';
import { CellGrid } from './cell-grid.tsx';
import { decodeText, useFileBytes } from './file-address.ts';
import { linesOf } from './text-preview.tsx';

export default function ExportRows({ document, row }: { document: StoredDocument; row?: number }): ReactNode {
  const bytes = useFileBytes(document);
  const rows = useMemo(() => (bytes.data ? linesOf(decodeText(bytes.data)) : []), [bytes.data]);
  return <Loaded query={bytes}>{() => <CellGrid label={document.name} rows={rows} highlightedRow={row} />}</Loaded>;
}
