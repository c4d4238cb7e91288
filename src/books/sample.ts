import { readdir, readFile } from 'node:fs/promises';
import { packagePath } from '../platform/package-path.ts';
import type { Platform } from '../platform/platform.ts';
import { addDocuments } from './add-documents.ts';
import { createBook } from './books.ts';
import type { BookRow } from './tables.ts';

const FOLDER = packagePath('samples', 'restaurant');

/** A Book of a fictional merchant's statements, read like any other. */
export async function createSampleBook(platform: Platform, organisationId: string): Promise<BookRow> {
  const names = (await readdir(FOLDER)).filter((name) => name.endsWith('.pdf')).sort();
  const files = await Promise.all(names.map(async (name) => ({ name, bytes: await readFile(`${FOLDER}/${name}`) })));
  const book = await createBook(platform, organisationId, 'Sample: a fictional restaurant');
  await addDocuments(platform, book, files);
  return book;
}
