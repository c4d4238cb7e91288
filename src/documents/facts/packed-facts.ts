import { gunzipSync, gzipSync } from 'node:zlib';
import { type DocumentFacts, documentFactsSchema } from './facts.ts';
import { type StatementFacts, statementFactsSchema } from './statement-facts.ts';

// Facts are stored as JSON. Half a million rows would make 100 MB of it, and hold up the server each time it passed.
// So many rows are kept compressed, in runs, and only a thread unpacks them.

type Rows = StatementFacts['rows'];
type PackedStatement = Omit<StatementFacts, 'rows'> & ({ rows: Rows } | { packed_rows: string[] });

const MOST_PLAIN_ROWS = 3000;
const ROWS_IN_A_RUN = 2000;
/** It comes first in the JSON, where it can be read without parsing the rest. */
const UNPACKED_LENGTH = /^\{"unpacked_length":(\d+)/;

export function packFacts(facts: DocumentFacts): string {
  if (facts.statements.reduce((count, { rows }) => count + rows.length, 0) <= MOST_PLAIN_ROWS)
    return JSON.stringify(facts);
  let unpacked_length = 0;
  const statements = facts.statements.map(({ rows, ...statement }) => {
    const packed_rows = Array.from({ length: Math.ceil(rows.length / ROWS_IN_A_RUN) }, (_, run) => {
      const json = JSON.stringify(rows.slice(run * ROWS_IN_A_RUN, (run + 1) * ROWS_IN_A_RUN));
      unpacked_length += json.length;
      return gzipSync(json).toString('base64');
    });
    return { ...statement, packed_rows };
  });
  return JSON.stringify({ unpacked_length, ...facts, statements });
}

export function unpackFacts(stored: string): DocumentFacts {
  const packed: { statements: PackedStatement[] } = JSON.parse(stored);
  const facts = documentFactsSchema.parse({
    ...packed,
    statements: packed.statements.map((one) => ({ rows: [], ...one })),
  });
  const unpackRun = (run: string): Rows =>
    statementFactsSchema.shape.rows.parse(JSON.parse(gunzipSync(Buffer.from(run, 'base64')).toString()));
  for (const [index, statement] of facts.statements.entries()) {
    const source = packed.statements[index];
    if (source && 'packed_rows' in source) statement.rows = source.packed_rows.flatMap(unpackRun);
  }
  return facts;
}

/** Without unpacking any rows. */
export function pagesInFacts(stored: string): DocumentFacts['pages'] {
  return documentFactsSchema.shape.pages.parse(JSON.parse(stored).pages);
}

/** About how long their plain JSON is. Their start is enough, with the length of the whole. */
export function unpackedLength(stored: string, length = stored.length): number {
  return Number(UNPACKED_LENGTH.exec(stored)?.[1] ?? length);
}
