import { buildBook, prepareBook } from '../../src/underwriting/build-book.ts';
import { policySchema } from '../../src/underwriting/policy.ts';
import { factsOf } from '../support/drawing.ts';
import { closingOf, ledger } from '../tampering/statement.ts';

/** Reads files, given by name, and returns a function from corrections to the Book's data. A name is also the id. */
export async function readBook(files) {
  const documents = [];
  for (const [name, bytes] of Object.entries(files)) documents.push({ id: name, name, facts: await factsOf(bytes) });
  const prepared = prepareBook(documents);
  return (...corrections) =>
    buildBook(prepared, {
      corrections: corrections.map((correction, index) => ({ id: `c${index}`, correction })),
      policy: policySchema.parse({}),
    });
}

export const march = ledger('2026-03');
export const april = ledger('2026-04', closingOf(march));
export const may = ledger('2026-05', closingOf(april));
