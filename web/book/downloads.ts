import { Braces, FileSpreadsheet, FileText, type LucideIcon, Table2 } from 'lucide-react';
import { api, apiUrl, request } from '../api/client.ts';
import { useAction } from '../api/queries.ts';
import { saveFile } from '../ui/files.tsx';
import { useStoredBook } from './stored-book.ts';

interface Download {
  label: string;
  icon: LucideIcon;
  save(): void;
}

/** Fetched first, so that a failure shows its reason instead of being saved as a file. */
export async function fetchAndSave(url: string, name: string): Promise<void> {
  const address = URL.createObjectURL(await (await request(url)).blob());
  saveFile(address, name);
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

export function useDownloads(): { downloads: Download[]; busy: boolean } {
  const { id, name } = useStoredBook();
  const call = { params: { id } };
  const { mutate, isPending } = useAction((save: () => Promise<void>) => save());
  const saver = (url: string, file: string) => (): void => mutate(() => fetchAndSave(url, file));
  const saveWorkbook = async (): Promise<void> =>
    saveFile(`${(await api.get('/api/books/{id}/spreadsheet', call)).url}?download=true`);
  return {
    busy: isPending,
    downloads: [
      {
        label: 'One-page summary (PDF)',
        icon: FileText,
        save: saver(apiUrl('/api/books/{id}/summary.pdf', call), `${name}.pdf`),
      },
      { label: 'Workbook (Excel)', icon: FileSpreadsheet, save: () => mutate(saveWorkbook) },
      {
        label: 'Transactions (CSV)',
        icon: Table2,
        save: saver(apiUrl('/api/books/{id}/transactions.csv', call), `${name}.csv`),
      },
      { label: 'Book data (JSON)', icon: Braces, save: saver(apiUrl('/api/books/{id}/data', call), 'book_data.json') },
    ],
  };
}
