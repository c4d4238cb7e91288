import type { ReadOptions } from '../facts.ts';
import { decodeText } from './decode-text.ts';
import type { Reading } from './statement.ts';
import { readDelimited } from './tables/delimited.ts';
import { readTables } from './tables/read-tables.ts';

export interface ExportFacts extends Reading {
  format: string;
}

/** Reads a bank export, found by its content. Null when it is none; throws `UnreadableFile` for a damaged one. */
export async function readExport(bytes: Uint8Array, _name: string, options: ReadOptions): Promise<ExportFacts | null> {
  const text = decodeText(bytes);
  if (text === null) return null;
  const { format, rows } = readDelimited(text);
  const reading = readTables([{ name: null, rows }], options);
  return reading && { format, ...reading };
}
