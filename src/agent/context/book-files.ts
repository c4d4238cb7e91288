import { z } from 'zod';
import type { BookRow } from '../../books/book-row.ts';
import { bookJsonBytes } from '../../books/data/book-json.ts';
import type { LoadedBook } from '../../books/load-book.ts';
import { commentSchema, listComments } from '../../deals/comments/comments.ts';
import { dealSchema, viewDeal } from '../../deals/deal.ts';
import { listLetters } from '../../deals/letters/letters.ts';
import { letterSchema } from '../../deals/letters/schemas.ts';
import { listStips, stipListSchema } from '../../deals/stips/stips.ts';
import { inCurrencyUnits } from '../../ledger/currency-units.ts';
import { centsSchema } from '../../ledger/money.ts';
import { sha256 } from '../../platform/ids.ts';
import type { Platform } from '../../platform/platform.ts';
import type { PlacedFile } from '../../sandbox/sandbox.ts';
import { bookDataSchema } from '../../underwriting/book-data.ts';
import { dictionaryOf } from './data-dictionary.ts';

export const CONTEXT_FOLDER = '/tmp/context';
export const BOOK_DATA_PATH = `${CONTEXT_FOLDER}/book_data.json`;
export const DEAL_PATH = `${CONTEXT_FOLDER}/deal.json`;
export const DICTIONARY_PATH = `${CONTEXT_FOLDER}/data_dictionary.txt`;

export type OpenBook = LoadedBook & { row: BookRow };

const dealFileSchema = dealSchema.extend({
  id: z.string().describe('The Book’s'),
  name: z.string(),
  status: dealSchema.shape.deal_status.describe('The same as deal_status'),
  broker: z.string().nullable(),
  amount_asked: centsSchema.nullable().describe('As a person entered it'),
  decline_reasons: z.array(z.string()),
  notes: z.string().describe('The standing comments, as one text'),
  comments: z.array(commentSchema),
  stips: stipListSchema.shape.stips,
  suggested_stips: stipListSchema.shape.proposed,
  letters: z.array(letterSchema),
});

/** A Book's data and its deal, as two files in this folder. */
export async function bookFiles(
  platform: Platform,
  { row, data, version }: OpenBook,
  folder: string,
): Promise<PlacedFile[]> {
  return [
    { path: `${folder}/book_data.json`, version, read: () => bookJsonBytes(data) },
    textFile(`${folder}/deal.json`, await dealJson(platform, row)),
  ];
}

let dictionary: PlacedFile | undefined;

export function dictionaryFile(): PlacedFile {
  dictionary ??= textFile(
    DICTIONARY_PATH,
    `Indentation shows nesting, and [] marks a list.\n\n# book_data.json\n${dictionaryOf(bookDataSchema)}\n\n# deal.json\n${dictionaryOf(dealFileSchema)}\n`,
  );
  return dictionary;
}

async function dealJson(platform: Platform, book: BookRow): Promise<string> {
  const { id, name, deal_status: status, broker, amount_asked, notes } = book;
  const { stips, proposed } = await listStips(platform, book);
  const deal: z.infer<typeof dealFileSchema> = {
    ...{ id, name, status, broker, amount_asked, notes, decline_reasons: JSON.parse(book.decline_reasons) },
    ...(await viewDeal(platform, book)),
    comments: await listComments(platform.db, book),
    stips,
    suggested_stips: proposed,
    letters: await listLetters(platform, book),
  };
  return JSON.stringify(inCurrencyUnits(dealFileSchema, deal), null, 1);
}

function textFile(path: string, text: string): PlacedFile {
  return { path, version: sha256(text), read: async () => Buffer.from(text) };
}
