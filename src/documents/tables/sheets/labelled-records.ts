import { refuseTooManyRows } from '../../limits.ts';
import type { SheetRow } from '../../sources/sheets/sheet.ts';
import { tidy } from '../../sources/tidy-text.ts';
import { isHeading, readHeading } from './headings.ts';

const LABELLED = /^([\p{L} ]{2,30}):\s*(.*)$/u;

/** Turns records printed as "Date: …", "Amount: …" down the page into a table. Empty when the text holds none. */
export function readLabelledRecords(text: string): SheetRow[] {
  const above: SheetRow[] = [];
  const records: { number: number; values: Map<string, string> }[] = [];
  let opener: string | undefined;
  for (const [at, line] of text.split('\n').entries()) {
    const [, label, value = ''] = LABELLED.exec(tidy(line)) ?? [];
    if (!label) continue;
    if (!opener && readHeading(label).role === 'date') opener = label;
    if (label === opener) records.push({ number: at + 1, values: new Map() });
    if (opener) records.at(-1)?.values.set(label, value);
    else above.push({ number: at + 1, cells: [`${label}:`, value] });
  }
  const [first] = records;
  const labels = [...(first?.values.keys() ?? [])];
  const heading = { number: first?.number ?? 0, cells: labels };
  // One such record is a letter or a receipt.
  if (records.length < 2 || !isHeading(heading)) return [];
  refuseTooManyRows(records.length);
  const rows = records.map(({ number, values }) => ({ number, cells: labels.map((label) => values.get(label) ?? '') }));
  return [...above, heading, ...rows];
}
