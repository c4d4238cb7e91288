import { writeFile } from 'node:fs/promises';
import { bookJson } from '../books/data/book-json.ts';
import { today } from '../books/today.ts';
import { AppError, messageOf } from '../platform/errors.ts';
import type { BookData } from '../underwriting/book-data.ts';
import { buildBook, prepareBook } from '../underwriting/build-book.ts';
import { DEFAULT_POLICY } from '../underwriting/policy.ts';
import { bookReport } from './book-report.ts';

export async function printBook(
  documents: Parameters<typeof prepareBook>[0],
  { json, xlsx }: { json?: boolean; xlsx?: string },
): Promise<void> {
  const data = buildBook(prepareBook(documents), { corrections: [], policy: DEFAULT_POLICY, today: today() });
  for (const { message } of data.parsed.warnings) console.error(message);
  if (xlsx) await writeWorkbook(xlsx, data);
  process.stdout.write(`${json ? bookJson(data, 2) : bookReport(data)}\n`);
}

async function writeWorkbook(path: string, data: BookData): Promise<void> {
  const { buildWorkbook } = await import('../books/workbook/build-workbook.ts');
  const bytes = await buildWorkbook(data, { name: data.parsed.business.name ?? 'Book' });
  await writeFile(path, bytes).catch((error: unknown) => {
    throw new AppError('invalid_input', `Cannot write the workbook to ${path}: ${messageOf(error)}`);
  });
}
