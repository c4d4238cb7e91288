import { buffer } from 'node:stream/consumers';
import { inCurrencyUnits } from '../../ledger/currency-units.ts';
import { fitsInAPiece, jsonPieces } from '../../ledger/json-pieces.ts';
import { textStream } from '../../platform/text-stream.ts';
import { type BookData, bookDataSchema } from '../../underwriting/book-data.ts';

/** `book_data.json`, as the API, the command line and the sandbox all give it. */
export function bookJson(data: BookData, indent = 0): string {
  return JSON.stringify(inCurrencyUnits(bookDataSchema, data), null, indent);
}

/** The same, made without holding up the server. A long Book's has no indentation. */
export async function bookJsonBytes(data: BookData): Promise<Buffer> {
  return fitsInAPiece(data) ? Buffer.from(bookJson(data, 1)) : buffer(textStream(jsonPieces(bookDataSchema, data)));
}
