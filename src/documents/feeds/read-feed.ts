import type { ReadOptions } from '../facts/facts.ts';
import type { ExportedStatements } from '../statements/exports/statement.ts';
import { isBai2, readBai2 } from './bai2.ts';
import { camtFormat, readCamt } from './camt.ts';
import { mt940Format, readMt940 } from './mt940.ts';
import { isOfx, readOfx } from './ofx.ts';
import { isPlaid, readPlaid } from './plaid.ts';
import { isQif, readQif } from './qif.ts';

/** Reads a format whose records need no layout. Null for any other text. */
export async function readFeed(
  text: string,
  options: ReadOptions,
): Promise<(ExportedStatements & { format: string }) | null> {
  if (isPlaid(text)) return { format: 'plaid', ...readPlaid(text) };
  if (isOfx(text)) return { format: 'ofx', ...readOfx(text) };
  const camt = camtFormat(text);
  if (camt) return { format: camt, ...(await readCamt(text)) };
  if (isQif(text)) return { format: 'qif', ...readQif(text, options) };
  const swift = mt940Format(text);
  if (swift) return { format: swift, ...readMt940(text) };
  return isBai2(text) ? { format: 'bai2', ...readBai2(text) } : null;
}
