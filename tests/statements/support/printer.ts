import { type CalendarDate, dateParts } from '../../../src/ledger/dates.ts';
import { Paper } from './paper.ts';
import type { Quirk } from './quirks.ts';
import type { Traits } from './traits.ts';

const monthNames = new Map<string, string>();

function monthName(locale: string, month: number): string {
  const key = `${locale}${month}`;
  if (!monthNames.has(key))
    monthNames.set(key, new Date(2026, month - 1, 15).toLocaleString(locale, { month: 'short' }));
  return monthNames.get(key) ?? '';
}

export function fill(template: string, ...values: (string | number)[]): string {
  const last = template.split('#').length - 1 - values.length;
  let seen = 0;
  return template.replace(/#/g, (mark) => (seen++ < last ? mark : String(values[seen - 1 - last])));
}

/** Writes down the pages, in one layout's formats. */
export class Printer {
  readonly paper: Paper;
  readonly traits: Traits;
  quirks = new Set<Quirk>();
  y = 0;
  /** How far the current page is set to the right. */
  shift = 0;
  /** The same for its columns of amounts alone. */
  amountShift = 0;
  runningHeader = '';
  private firstPage = 0;

  constructor(traits: Traits) {
    this.traits = traits;
    this.paper = new Paper(traits.face, traits.size);
  }

  has(quirk: Quirk): boolean {
    return this.quirks.has(quirk);
  }

  date(date: CalendarDate, form = this.traits.dateForm): string {
    const { year, month, day } = dateParts(date);
    const two = (value: number): string => String(value).padStart(2, '0');
    const parts: Record<string, string | number> = {
      YYYY: year,
      YY: two(year % 100),
      Mon: monthName(this.traits.language.locale, month),
      MM: two(month),
      M: month,
      DD: two(day),
      D: day,
    };
    return form.replace(/YYYY|YY|Mon|MM|M|DD|D/g, (part) => String(parts[part]));
  }

  fullDate(date: CalendarDate): string {
    const { dateForm, language } = this.traits;
    return this.date(
      date,
      dateForm.includes('YY') ? dateForm : language.dateForms.find((form) => form.includes('YYYY')),
    );
  }

  money(amount: number): string {
    const { language, thousands, symbol, minus } = this.traits;
    const [whole = '', fraction] = (Math.abs(amount) / 100).toFixed(2).split('.');
    const digits = `${whole.replace(/\B(?=(\d{3})+$)/g, thousands)}${language.decimal}${fraction}`;
    const text = !symbol
      ? digits
      : language.decimal === ','
        ? `${digits} ${language.symbol}`
        : language.symbol + digits;
    return amount < 0 ? minus.replace('#', () => text) : text;
  }

  write(text: string, x: number, align: 'left' | 'right' | 'center' = 'left', lines = 0): void {
    this.paper.write(
      text,
      x + this.shift + (x > 380 ? this.amountShift : 0),
      this.y + lines * 1.15 * this.traits.size,
      align,
    );
  }

  down(lines = this.traits.rowPitch): void {
    this.y += lines * this.traits.size;
  }

  heading(text: string): void {
    this.makeRoom(12);
    this.down(1.5);
    this.paper.write(text, 36 + this.shift, this.y, 'left', this.traits.size + 2);
    this.down(2);
  }

  hasRoom(lines: number): boolean {
    return this.y + lines * this.traits.size < 730;
  }

  makeRoom(lines: number): void {
    if (!this.hasRoom(lines)) this.newPage();
  }

  newPage(): void {
    this.paper.pages.push([]);
    this.shift = this.paper.pages.length - 1 > this.firstPage ? this.traits.laterPageShift : 0;
    if (this.has('the bank only in the footer'))
      this.paper.write('Deposits are insured I Quillfield Bank, N.A. I Equal Housing Lender', 36, 768);
    else this.paper.write('Quillfield Bank', 36, 40, 'left', 14);
    const lines = this.has('a period that wraps')
      ? this.runningHeader.replace(' - ', '-\n').split('\n')
      : [this.runningHeader];
    for (const [index, line] of lines.entries()) this.paper.write(line, 570, 40 + 10 * index, 'right');
    this.y = 76;
  }

  /** Numbers the pages written since the last call. */
  numberPages(): void {
    const pages = this.paper.pages.slice(this.firstPage);
    const numbered = this.has('a last page numbered one') ? pages.slice(-1) : pages;
    for (const [index, runs] of numbered.entries()) {
      runs.push({
        text: fill(this.traits.language.page, index + 1, numbered.length),
        x: 500,
        baseline: 768,
        size: this.traits.size,
      });
    }
    this.firstPage = this.paper.pages.length;
  }
}
