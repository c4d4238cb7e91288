import { absolute, type Cents, cents, formatMoney, sumOf } from '../../../../ledger/money.ts';
import { type LineValue, type ReportField, type ReportLine, valueIn } from '../../../facts/financial-facts.ts';
import type { FieldSource } from '../../../facts/form-facts.ts';

export interface Figure {
  amount: Cents;
  source: FieldSource;
}

/** A line of a report, in one of its columns. */
export interface Entry {
  label: string;
  /** The label as `wordingOf` gives it. */
  wording: string;
  role: ReportLine['role'];
  figure: LineValue | undefined;
}

/** What a report's lines say in one period, and where they contradict themselves. */
export interface Findings {
  figures: Partial<Record<ReportField, Figure | undefined>>;
  gaps: string[];
  /** A printed total bears out the figures above it. */
  proven: boolean;
}

/** Whether two amounts agree, when one is the sum of this many printed figures. */
export type Agree = (a: number, b: number, terms: number) => boolean;

/** In lower case, without an account's number, a note's, or marks: "Total for 4000 · Sales (Note 2)" is "total sales". */
export function wordingOf(label: string): string {
  return label
    .toLowerCase()
    .replace(/&/g, ' and ')
    .replace(/\bnotes? \d+\b|\((?:usd|\$)\)|['’]/g, '')
    .replace(/[^\p{L}\p{N}%]+/gu, ' ')
    .trim()
    .replace(/^(total )?(?:for )?(?:\d+ )*(?=\p{L})/u, '$1');
}

export function entriesIn(lines: readonly ReportLine[], column: string): Entry[] {
  return lines.map((line) => ({
    label: line.label,
    wording: wordingOf(line.label),
    role: line.role,
    figure: valueIn(line, column),
  }));
}

export function worded(entries: readonly Entry[], wording: RegExp): Entry[] {
  return entries.filter((entry) => entry.figure && wording.test(entry.wording));
}

export function figuresOf(entries: readonly Entry[]): Figure[] {
  return entries.flatMap(({ figure }) => figure ?? []);
}

export function computed(amount: number, from: Figure): Figure {
  const { unsure: _ofOneFigure, ...place } = from.source;
  return { amount: cents(amount), source: { ...place, read_by: 'computed' } };
}

export function amountOf(figures: readonly Figure[]): Cents {
  return sumOf(figures, ({ amount }) => amount);
}

export function addedUp(figures: readonly Figure[]): Figure | undefined {
  const [first, second] = figures;
  return first && second ? computed(amountOf(figures), first) : first;
}

export function less(a: Figure | undefined, b: Figure | undefined): Figure | undefined {
  return a && b && computed(a.amount - b.amount, a);
}

export function unsigned(figure: Figure | undefined): Figure | undefined {
  return figure && { ...figure, amount: absolute(figure.amount) };
}

/** Figures that were each rounded to a dollar, or to a thousand, may miss their total by half of one each. */
export function agreementFor(lines: readonly ReportLine[], scale: number): Agree {
  const amounts = lines.flatMap(({ values }) => values.map(({ amount }) => amount));
  const unit = [100 * scale, 10 * scale].find((each) => each >= 100 && amounts.every((one) => one % each === 0)) ?? 1;
  return (a, b, terms) => Math.abs(a - b) <= unit * Math.ceil(terms / 2);
}

export function gapIn(label: string, printed: Cents, what: string, found: Cents): string {
  return `“${label}” is ${formatMoney(printed)}, but ${what} ${formatMoney(found)}.`;
}
