import Papa from 'papaparse';
import { lazy, type ReactNode, useMemo } from 'react';
import { Loaded } from '../ui/states.tsx';
import { CellGrid } from './cell-grid.tsx';
import { decodeText } from './decode-text.ts';
import { linesOf, type PreviewedFile, useFileBytes } from './file-address.ts';

const MarkdownText = lazy(() => import('./markdown-text.tsx'));

const MAX_MARKDOWN_BYTES = 300_000;
const DELIMITED = /^text\/(csv|tab-separated-values)$/;

export default function TextPreview({ file }: { file: PreviewedFile }): ReactNode {
  return <Loaded query={useFileBytes(file)}>{(bytes) => <Text file={file} bytes={bytes} />}</Loaded>;
}

function Text({ file, bytes }: { file: PreviewedFile; bytes: ArrayBuffer }): ReactNode {
  const text = useMemo(() => decodeText(bytes), [bytes]);
  const delimited = DELIMITED.test(file.mime_type);
  const rows = useMemo(
    () => (delimited ? Papa.parse<string[]>(text.trimEnd()).data : linesOf(text)),
    [delimited, text],
  );
  if (file.mime_type === 'text/markdown' && file.size <= MAX_MARKDOWN_BYTES)
    return <MarkdownText label={file.name} text={text} />;
  return <CellGrid label={file.name} rows={rows} />;
}
