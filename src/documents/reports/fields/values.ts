import type { CalendarDate } from '../../../ledger/dates.ts';
import { type Cents, cents } from '../../../ledger/money.ts';
import type { FieldSource } from '../../facts/form-facts.ts';
import { fullDateIn } from '../../values/dates.ts';
import { parseDollars } from '../../values/money.ts';
import { inYear } from '../../values/resolve-date.ts';
import { maskPossibleSsns } from '../../values/ssn.ts';
import type { Printed } from './form-page.ts';

const MULTIPLES: Record<string, number> = { k: 1e3, m: 1e6, mm: 1e6, million: 1e6 };

export const parseFormMoney = parseDollars;

/** An amount as people write it: `$50k`, `1.2 million`, `$40,000 / month`. A range is not an amount. */
export function parseWrittenMoney(text: string): Cents | null {
  const bare = text
    .replace(/(?<=\d\w?) \(\p{L}.*\)$/u, '')
    .replace(/^(?:about|around|roughly|approx(?:imately|\.)?|~|USD|CAD)\s*/i, '')
    .replace(/\s*(?:USD|CAD|(?:\/|per |a )\s*\p{L}+\.?|daily|(?:bi-?)?weekly|monthly|annually|yearly|,|;)$/iu, '');
  const [, number, unit = ''] = /^\$?\s*(\d{1,4}(?:\.\d{1,3})?)\s*(k|mm?|million)$/i.exec(bare) ?? [];
  return number ? cents(Math.round(Number(number) * (MULTIPLES[unit.toLowerCase()] ?? 1) * 100)) : parseFormMoney(bare);
}

/** The first full date in the text. Figures are read month first, as US bureaus print them. */
export function parseFormDate(text: string): CalendarDate | null {
  const date = fullDateIn(text);
  return date?.year ? inYear(date, 'month_first', date.year) : null;
}

export function parseEin(text: string): string | null {
  const digits = /^(\d\d)-?(\d{7})$/.exec(text.replace(/\s/g, ''));
  return digits && `${digits[1]}-${digits[2]}`;
}

export function parseCount(text: string): number | null {
  if (/^(?:none\b|no$|no (?!of\b)\p{L})/iu.test(text)) return 0;
  // Under a heading, a number may be the day of the first entry, or its place in the list.
  const count = /^(\d{1,3})(?:$| \(| (?:hard|total|in|open|on|accounts?|inquir|records?|found|within))/i.exec(
    text,
  )?.[1];
  return count ? Number(count) : null;
}

export function parseText(text: string): string | null {
  const trimmed = text.replace(/^[\s:,;|]+|[\s,;|]+$/g, '');
  return /[\p{L}\p{N}]/u.test(trimmed) && !/^(?:n\/?a|none)$/i.test(trimmed)
    ? maskPossibleSsns(trimmed).slice(0, 200)
    : null;
}

export interface SourcedFields<Fields> {
  fields: Fields;
  sources: Record<string, FieldSource>;
}

/** Gives an empty field the first of these that parses, and notes where it is printed. */
export function fill<Fields, Key extends keyof Fields & string>(
  form: SourcedFields<Fields>,
  key: Key,
  candidates: (Printed | null | undefined)[],
  parse: (text: string) => Fields[Key] | null,
): void {
  for (const printed of candidates) {
    const value = printed && form.fields[key] === null ? parse(printed.text) : null;
    if (!printed || value === null) continue;
    form.fields[key] = value;
    form.sources[key] = printed.source;
  }
}

export function missingDoubt(key: string): string {
  return `No ${key.replaceAll('_', ' ')} was found. Type it in from the page.`;
}

export function unclearDoubt(key: string): string {
  return `More than one value could be the ${key.replaceAll('_', ' ')}. Type the right one in from the page.`;
}

/** Whether giving this field a value settles the doubt. */
export function isDoubtAbout(key: string, doubt: string): boolean {
  return doubt === missingDoubt(key) || doubt === unclearDoubt(key);
}

/** Unlike a statement, a form has no sums that would prove what OCR read. */
export function scanDoubts({ sources }: Pick<SourcedFields<unknown>, 'sources'>): string[] {
  const scanned = Object.entries(sources).filter(([, { read_by }]) => read_by === 'ocr');
  const unsure = scanned.filter(([, source]) => source.unsure).map(([key]) => key.replaceAll('_', ' '));
  const first = unsure.length > 0 ? `, starting with these, which were hard to read: ${unsure.join(', ')}` : '';
  return scanned.length > 0 ? [`Read from a scan. Check each figure that you rely on against the page${first}.`] : [];
}
