import type { UseMutationResult } from '@tanstack/react-query';
import { createContext, use } from 'react';
import { toast } from 'sonner';
import { type ApiBody, api } from '../api/client.ts';
import { useAction } from '../api/queries.ts';
import type { Book } from '../api/types.ts';
import { plural } from '../ui/format.ts';
import { inTurn } from './corrections/under-way.ts';
import { refreshBook } from './corrections/use-correct.ts';

// Well within what the server takes in one request.
const BATCH = { files: 200, bytes: 128 * 1024 * 1024 };

export const StoredBookContext = createContext<Book | null>(null);

/** The Book's name, decision and files. An embed has none. */
export function useStoredBook(): Book {
  const book = use(StoredBookContext);
  if (!book) throw new Error('This belongs inside the Book page');
  return book;
}

export async function editBook(id: string, body: ApiBody<'PATCH', '/api/books/{id}'>, seen?: object): Promise<void> {
  await inTurn(() => api.patch('/api/books/{id}', { params: { id }, body, seen })).finally(refreshBook);
}

export async function addDocuments(id: string, files: File[]): Promise<void> {
  const progress = toast.loading(`Uploading ${plural(files.length, 'file')}…`);
  try {
    for (const batch of inBatches(files)) {
      const { documents } = await api.upload('/api/books/{id}/documents', { params: { id }, files: batch });
      const repeats = documents.filter(({ duplicate }) => duplicate).map(({ name }) => name);
      if (repeats.length > 0) toast(`Already in this Book: ${repeats.join(', ')}`);
      await refreshBook();
    }
  } finally {
    toast.dismiss(progress);
  }
}

function inBatches(files: File[]): File[][] {
  const batches: File[][] = [];
  for (const file of files) {
    const last = batches.at(-1);
    const bytes = last?.reduce((sum, { size }) => sum + size, file.size) ?? 0;
    if (last && last.length < BATCH.files && bytes <= BATCH.bytes) last.push(file);
    else batches.push([file]);
  }
  return batches;
}

export function useAddDocuments(id: string): UseMutationResult<void, Error, File[]> {
  return useAction((files: File[]) => addDocuments(id, files));
}
