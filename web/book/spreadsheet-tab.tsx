import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { apiQuery } from '../api/queries.ts';
import { FilePreview } from '../previews/file-preview.tsx';
import { Loaded } from '../ui/states.tsx';
import { useStoredBook } from './stored-book.ts';

export default function SpreadsheetTab(): ReactNode {
  const { id, data_version } = useStoredBook();
  const { queryKey, queryFn } = apiQuery('/api/books/{id}/spreadsheet', { params: { id } });
  const workbook = useQuery({ queryKey: [...queryKey, data_version], queryFn, gcTime: 0 });
  return (
    <div className="computed flex min-h-0 flex-1 flex-col">
      <Loaded query={workbook}>{({ url }) => <FilePreview url={url} fill />}</Loaded>
    </div>
  );
}
