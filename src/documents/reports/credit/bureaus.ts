import type { Piece } from '../fields/labelled-values.ts';
import { type CreditKey, type CreditRow, isTableHeading } from './credit-labels.ts';

const BUREAUS: [string, RegExp][] = [
  ['Equifax', /\bequifax\b|^EFX$/i],
  ['Experian', /\bexperian\b|^XPN$/i],
  ['TransUnion', /\btrans ?union\b|^TUC?$/i],
  ['Dun & Bradstreet', /\bdun (?:&|and) bradstreet\b/i],
];

export interface BureauRows {
  bureau: string | null;
  rows: CreditRow[];
}

export function bureausIn(text: string): string[] {
  return BUREAUS.filter(([, name]) => name.test(text)).map(([bureau]) => bureau);
}

/** The report as each bureau tells it. Bureaus stand in columns, or take turns, or share one list of accounts. */
export function splitByBureau(rows: CreditRow[]): BureauRows[] {
  const telling = rows.filter((_, index) => !isAddressList(rows, index));
  const inColumns = new Set(telling.flatMap((row) => columnsOf(row).map(({ bureau }) => bureau)));
  if (inColumns.size > 1) return [...inColumns].map((bureau) => ({ bureau, rows: columnOf(bureau, rows) }));

  const opened = rows.map((row, index) => (isAddressList(rows, index) ? null : bureauOpenedBy(row)));
  const inTurn = new Set(opened.filter((bureau) => bureau !== null));
  if (inTurn.size > 1) return [...inTurn].map((bureau) => ({ bureau, rows: turnOf(bureau, rows, opened) }));

  const named = rows.map((row, index) => withBureauAbove(row, rows[index - 1]));
  const scored = [...new Set(named.flatMap(bureausScoredOn))];
  if (scored.length > 1) return scored.map((bureau) => ({ bureau, rows: named.filter((row) => isAbout(bureau, row)) }));
  return [{ bureau: rows.slice(0, 15).flatMap(({ text }) => bureausIn(text))[0] ?? null, rows }];
}

/** A single bureau's report may end with the addresses of all three. */
function isAddressList(rows: CreditRow[], index: number): boolean {
  return /\bP\.? ?O\.? box\b|www\.|\b8\d\d\W{1,2}\d{3}-\d{4}/i.test(rows[index + 1]?.text ?? '');
}

/** Merged reports name the bureau and its model on one line, and give the score on the next. */
function withBureauAbove(row: CreditRow, above: CreditRow | undefined): CreditRow {
  const [bureau, another] =
    row.pieces[0]?.label === 'score' && bureausIn(row.text).length === 0 ? bureausIn(above?.text ?? '') : [];
  return bureau && !another ? { ...row, text: `${bureau} ${row.text}` } : row;
}

function bureausScoredOn({ text }: CreditRow): string[] {
  // A bureau's address and telephone number have three digits too.
  const holdsScore = /(?<![\d$(-])[3-8]\d\d(?![\d),-])/.test(text) && !/\bbox\b|\d{4}-|-\d{4}/i.test(text);
  return holdsScore && text.length < 90 ? bureausIn(text) : [];
}

interface BureauColumn {
  bureau: string;
  center: number;
}

function centerOf({ box }: Piece<CreditKey>): number {
  return (box[0] + box[2]) / 2;
}

function columnsOf({ pieces }: CreditRow): BureauColumn[] {
  const columns = pieces.flatMap((piece) => {
    const [bureau, another] = piece.text.length < 16 ? bureausIn(piece.text) : [];
    return bureau && !another ? [{ bureau, center: centerOf(piece) }] : [];
  });
  return columns.length > 1 && columns.length >= pieces.length - 1 ? columns : [];
}

function columnOf(bureau: string, rows: CreditRow[]): CreditRow[] {
  let columns: BureauColumn[] = [];
  return rows.flatMap((row) => {
    const headings = columnsOf(row);
    if (headings.length > 0) columns = headings;
    else if (isTableHeading(row)) columns = [];
    const [first, second] = columns;
    if (!first || !second) return [row];
    const isLeftOfColumns = (piece: Piece<CreditKey>): boolean =>
      piece.box[0] < first.center - 0.75 * (second.center - first.center);
    // A table of its own, such as the inquiries, names the bureau on each row.
    if (headings.length === 0 && bureausIn(row.text).length > 0) return isAbout(bureau, row) ? [row] : [];
    const pieces = row.pieces.filter(
      (piece) => isLeftOfColumns(piece) || (headings.length === 0 && nearest(columns, piece) === bureau),
    );
    return pieces.length > 0 ? [{ ...row, pieces, text: pieces.map(({ text }) => text).join(' ') }] : [];
  });
}

function nearest(columns: BureauColumn[], piece: Piece<CreditKey>): string {
  const distance = ({ center }: BureauColumn): number => Math.abs(center - centerOf(piece));
  return columns.reduce((best, column) => (distance(column) < distance(best) ? column : best)).bureau;
}

function bureauOpenedBy({ text, pieces }: CreditRow): string | null {
  const [bureau, another] = bureausIn(text);
  const isHeading = pieces.length === 1 && /^\p{L}+(?: union)?®?(?: credit)?(?: report| file)?$/iu.test(text);
  return isHeading && bureau && !another ? bureau : null;
}

/** What comes before the first bureau is common to all. A bureau with only a score shares the rest too. */
function turnOf(bureau: string, rows: CreditRow[], opened: (string | null)[]): CreditRow[] {
  const starts = opened.flatMap((name, index) => (name ? [index] : []));
  const longest = Math.max(...starts.slice(1).map((start, index) => start - (starts[index] ?? 0)));
  const sharedFrom = longest < 5 ? (starts.at(-1) ?? 0) + longest : Infinity;
  let current = bureau;
  return rows.filter((_, index) => {
    current = opened[index] ?? current;
    return current === bureau || index >= sharedFrom;
  });
}

function isAbout(bureau: string, { text, pieces }: CreditRow): boolean {
  const named = [text, ...pieces.map((piece) => piece.text)].flatMap(bureausIn);
  return named.length === 0 || named.includes(bureau);
}
