import { inCurrencyUnits } from '../ledger/currency-units.ts';
import { type BookData, bookDataSchema } from '../underwriting/book-data.ts';

/** `book_data.json`, as the API, the command line and the sandbox all give it. */
export function bookJson(data: BookData, indent = 0): string {
  return JSON.stringify(inCurrencyUnits(bookDataSchema, data), null, indent);
}
