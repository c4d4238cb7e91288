import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { apiQuery } from '../api/queries.ts';
import { FilePreview } from '../previews/file-preview.tsx';
import { Loaded } from '../ui/states.tsx';
import { useStoredBook } from './stored-book.ts';

export default function SpreadsheetTab(): ReactNode {
  const { id, revision } = useStoredBook();
  const { queryKey, queryFn } = apiQuery('/api/books/{id}/spreadsheet', { params: { id } });
  const workbook = useQuery({ queryKey: [...queryKey, revision], queryFn, gcTime: 0 });
  return <Loaded query={workbook}>{({ url }) => <FilePreview url={url} fill />}</Loaded>;
}
