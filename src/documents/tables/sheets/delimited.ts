import Papa from 'papaparse';
import { best } from '../../../common/collections.ts';
import { LIMITS, refuseTooManyRows } from '../../limits.ts';
import { type SheetRow, textsOf } from '../../sources/sheets/sheet.ts';
import { tidy } from '../../sources/tidy-text.ts';
import { readsAsDate } from '../../values/resolve-date.ts';
import { readAlignedText } from './aligned-text.ts';
import { isHeading } from './headings.ts';
import { readLabelledRecords } from './labelled-records.ts';
import { amountOf, countOf } from './sheet-values.ts';

const DELIMITERS = ['\t', ';', '|', ','];
const SAMPLE_CHARACTERS = 32_000;

/** Splits text at whichever delimiter yields the most headings and dated amounts. */
export function readDelimited(text: string): { format: 'csv' | 'tsv' | 'text'; rows: SheetRow[] } {
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  const delimiter = best(DELIMITERS, (candidate) => fitness(splitRows(sample, candidate))) ?? ',';
  const format = delimiter === '\t' ? 'tsv' : 'csv';
  if (fitness(splitRows(sample, delimiter)) > 0) return { format, rows: splitRows(text, delimiter) };

  // A spreadsheet that opened the file with the wrong delimiter saves each line as one quoted cell.
  if (/^".*"$/m.test(sample) && !/[^"]","/.test(sample))
    return { format: 'csv', rows: splitSingleColumn(splitRows(text, ',')) };
  const aligned = readAlignedText(text);
  const rows = aligned.length > 0 ? aligned : readLabelledRecords(text);
  if (rows.length > 0) return { format: 'text', rows };

  // A financial report has amounts and no dates.
  const withAmounts = (candidate: string): number =>
    countOf(splitRows(sample, candidate), ({ cells }) => cells.slice(1).some((cell) => amountOf(cell) !== null));
  return { format: 'csv', rows: splitRows(text, best(DELIMITERS, withAmounts) ?? ',') };
}

/** Reads lines of delimited text that sit whole in the first column. */
export function splitSingleColumn(rows: SheetRow[]): SheetRow[] {
  const split = (some: SheetRow[], delimiter: string): SheetRow[] =>
    some.flatMap(({ number, cells }) => splitLine(cells.join(','), delimiter, number));
  const delimiter = best(DELIMITERS, (candidate) => fitness(split(rows.slice(0, 200), candidate))) ?? ',';
  return split(rows, delimiter);
}

function fitness(rows: SheetRow[]): number {
  return countOf(rows, (row) => {
    const texts = textsOf(row);
    const dateAt = texts.findIndex((text) => readsAsDate(text));
    return dateAt < 0 ? isHeading(row) : texts.some((text, at) => at !== dateAt && amountOf(text) !== null);
  });
}

function splitRows(text: string, delimiter: string): SheetRow[] {
  const source =
    delimiter === '\t' ? text : text.replace(new RegExp(`([${delimiter}]) +"(?=[^${delimiter}\\n])`, 'g'), '$1"');
  const { data, errors } = Papa.parse<string[]>(source, { delimiter, newline: '\n', preview: LIMITS.rows + 1 });
  refuseTooManyRows(data.length);
  // One stray quote would otherwise swallow the lines after it.
  if (errors.length > 0) return source.split('\n').flatMap((line, at) => splitLine(line, delimiter, at + 1));

  let number = 1;
  return data.flatMap((cells) => {
    const row = sheetRow(number, cells);
    number += cells.join('').split('\n').length;
    return row;
  });
}

function splitLine(line: string, delimiter: string, number: number): SheetRow[] {
  if (!line.includes('"')) return sheetRow(number, line.split(delimiter));
  const { data, errors } = Papa.parse<string[]>(line, { delimiter, newline: '\n' });
  if (errors.length === 0) return sheetRow(number, data[0] ?? []);
  const cells = line.match(new RegExp(`(?<=^|[${delimiter}])(?:"[^"]*"(?=[${delimiter}]|$)|[^${delimiter}]*)`, 'g'));
  return sheetRow(number, cells?.map((cell) => cell.replace(/^"|"$/g, '')) ?? []);
}

function sheetRow(number: number, raw: string[]): SheetRow[] {
  // Banks write ="0012" to keep a spreadsheet from dropping the zeros.
  const cells = raw.map((cell) => tidy(cell).replace(/^="(.*)"$|^'(.*)'$/, '$1$2'));
  return cells.some((cell) => cell !== '') ? [{ number, cells }] : [];
}
