import { type SheetRow, textsOf } from '../../sources/sheets/sheet.ts';
import { readsAsDate } from '../../values/resolve-date.ts';

/** Equal payments happen, but a run of equal rows over two dates is the same export pasted in again. */
const MIN_DATES = 2;

const keyOf = (row: SheetRow): string => row.cells.join('\t');
const dateOf = (row: SheetRow): string | undefined => textsOf(row).find((text) => readsAsDate(text));

/** The rows of a table without the runs that copy an earlier run, cell for cell. */
export function withoutRepeats(body: SheetRow[]): { rows: SheetRow[]; repeated: SheetRow[] } {
  const firstAt = new Map<string, number>();
  const repeated = new Set<SheetRow>();
  for (let at = 0; at < body.length; ) {
    const from = firstAt.get(keyOf(body[at] as SheetRow));
    let length = 0;
    while (from !== undefined && from + length < at && isSame(body[from + length], body[at + length])) length++;
    const run = body.slice(at, at + length);
    if (length > 1 && new Set(run.flatMap((row) => dateOf(row) ?? [])).size >= MIN_DATES) {
      for (const row of run) repeated.add(row);
    } else if (from === undefined) firstAt.set(keyOf(body[at] as SheetRow), at);
    at += Math.max(1, length);
  }
  return { rows: body.filter((row) => !repeated.has(row)), repeated: [...repeated] };
}

function isSame(a: SheetRow | undefined, b: SheetRow | undefined): boolean {
  return a !== undefined && b !== undefined && keyOf(a) === keyOf(b);
}
