import type { Db } from '../../platform/database/tables.ts';
import type { BookRow } from '../tables.ts';

const LONGEST_PREFIX = 16;
const MOST_WORDS = 30;

/** Lower case and without accents or apostrophes, so that "joes cafe" finds "Joe’s Café". */
export function searchWords(text: string): string[] {
  const plain = text
    .normalize('NFKD')
    .replace(/[\p{M}'’]/gu, '')
    .toLowerCase();
  const words = (plain.match(/[\p{L}\p{N}]+/gu) ?? []).slice(0, MOST_WORDS);
  return words.map((word) => [...word].slice(0, LONGEST_PREFIX).join(''));
}

/** No word holds a colon, so these never match a search. */
export function merchantTerm(key: string): string {
  return `merchant:${key}`;
}

export async function replaceTerms(
  trx: Db,
  book: BookRow,
  names: string[],
  merchantKeys: string[] = [],
): Promise<void> {
  const prefixesOf = (word: string): string[] => [...word].map((_, end, letters) => letters.slice(0, end + 1).join(''));
  const terms = new Set([...searchWords(names.join(' ')).flatMap(prefixesOf), ...merchantKeys.map(merchantTerm)]);
  await trx.deleteFrom('book_terms').where('book_id', '=', book.id).execute();
  if (terms.size === 0) return;
  const owner = { organisation_id: book.organisation_id, book_id: book.id, book_created_at: book.created_at };
  await trx
    .insertInto('book_terms')
    .values([...terms].map((term) => ({ ...owner, term })))
    .execute();
}
