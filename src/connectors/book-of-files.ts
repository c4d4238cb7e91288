import { addDocuments } from '../books/add-documents.ts';
import { type BookRow, getBook } from '../books/book-row.ts';
import { createBook, deleteBook } from '../books/books.ts';
import { UNTITLED } from '../books/schemas.ts';
import type { NamedBytes } from '../documents/facts/facts.ts';
import type { Platform } from '../platform/platform.ts';
import { cleanText, MAX_NAME_LENGTH } from '../platform/text.ts';

/** Takes any text from outside, such as a mail's subject. */
export function bookNameFrom(text: string): string {
  return cleanText(text.trim().slice(0, MAX_NAME_LENGTH)) || UNTITLED;
}

/** A Book with these files, or no Book at all. */
export async function createBookOfFiles(
  platform: Platform,
  organisationId: string,
  name: string,
  files: NamedBytes[],
): Promise<BookRow> {
  const book = await createBook(platform, organisationId, bookNameFrom(name));
  try {
    await addDocuments(platform, book, files);
  } catch (error) {
    await deleteBook(platform, book);
    throw error;
  }
  return getBook(platform.db, organisationId, book.id);
}
