import type { ReadOptions } from '../../src/documents/facts/facts.ts';
import { readExport } from '../../src/documents/read-export.ts';

export function tryRead(content: string | Uint8Array, options: ReadOptions = {}) {
  return readExport(typeof content === 'string' ? Buffer.from(content) : content, options);
}

/** The reading, with the rows and findings of all its statements in one place. */
export async function read(content: string | Uint8Array, options: ReadOptions = {}) {
  const result = await tryRead(content, options);
  const first = result?.statements[0];
  if (!result || !first) throw new Error('Not taken for an export');
  const rows = result.statements.flatMap((statement) => statement.rows);
  return {
    ...result,
    first,
    rows,
    amounts: rows.map((row) => row.amount / 100),
    dates: rows.map((row) => row.date),
    findings: result.statements.flatMap(({ doubts, gaps }) => [...doubts, ...gaps.map((gap) => gap.message)]),
  };
}

export const lines = (...rows: string[]) => `${rows.join('\n')}\n`;
