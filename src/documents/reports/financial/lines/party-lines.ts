import type { LineValue, ReportLine } from '../../../facts/financial-facts.ts';
import type { Cell } from '../../../tables/cells.ts';
import { type Grid, type GridRow, isLabel } from '../../../tables/grids.ts';
import { wordingOf } from '../meaning/column.ts';
import { sourceOf } from './printed-report.ts';

// What a debt schedule and an aging report share: a party on each line, in groups that may have totals.

const PLAIN_TOTAL =
  /^(?:(?:grand|report|sub|overall|company|customer) ?)?totals?(?: (?:all|of|business|current|present|outstanding|long term|short term|debts?|balances?|liabilities|loans|owed|due|accounts|receivables?|a ?r|monthly|payments?|obligations|positions|advances|aged|aging))*$/;

/** A customer's or an invoice's, set close to the name. */
const LEADING_NUMBER = /^\d{4,} /;

/** The first title that one of these patterns fits, the earlier pattern first. */
export function columnTitled(titles: string[], ...patterns: RegExp[]): number {
  return patterns.map((pattern) => titles.findIndex((title) => pattern.test(title))).find((at) => at >= 0) ?? -1;
}

export interface Listing {
  /** Where the parties are named; -1 to take each row's first words. */
  nameColumn: number;
  /** `heading` is that of the row's group. */
  valuesOn(row: GridRow, heading: string | undefined): LineValue[];
  /** Each row is an invoice, and its group's heading names the party. */
  namedByHeading?: boolean;
  detailsOf?(row: GridRow): Partial<ReportLine>;
}

export function partyLines({ rows }: Grid, { nameColumn, valuesOn, namedByHeading, detailsOf }: Listing): ReportLine[] {
  const lines: ReportLine[] = [];
  let heading: Cell | undefined;
  for (const [index, row] of rows.entries()) {
    const values = valuesOn(row, heading?.text);
    const texts = row.line.filter(isLabel);
    if (values.length === 0) {
      if (row.line.length === 1) [heading] = row.line;
      continue;
    }
    if (texts.some(({ text }) => /^(?:percent|%)/i.test(text))) continue;
    const own = row.cells[nameColumn];
    const name = (namedByHeading ? heading : undefined) ?? (own && isLabel(own) ? own : texts[0]);
    const isLast = rows.slice(index + 1).every((later) => valuesOn(later, undefined).length === 0);
    const total = texts.find(({ text }) => isTotal(text, heading?.text, lines, isLast && texts.length === 1));
    const cell = total ?? name ?? (row.line[0] as Cell);
    const role = total || (!name && isLast) ? 'total' : 'item';
    const label = isLabel(cell)
      ? cell.text.replace(LEADING_NUMBER, '')
      : role === 'total'
        ? 'Total'
        : (lines.at(-1)?.label ?? cell.text);
    lines.push({ label, role, values, source: sourceOf(cell), ...(role === 'item' && detailsOf?.(row)) });
  }
  return lines;
}

/** "Total Comfort HVAC" is a customer. */
function isTotal(text: string, heading: string | undefined, above: ReportLine[], closesList: boolean): boolean {
  const wording = wordingOf(text);
  const group = /^(?:sub ?)?total (.+)|(.+) (?:sub ?)?totals?$/.exec(wording)?.slice(1).join('');
  if (group === undefined || PLAIN_TOTAL.test(wording)) return PLAIN_TOTAL.test(wording);
  const names = [heading ?? '', ...above.map(({ label }) => label)].map(wordingOf);
  const isFirm = /\b(?:llc|inc|co|corp|funding|capital|services|systems)\b/.test(group);
  return names.includes(group) || /^(?:total for|sub)/i.test(text) || (closesList && !isFirm);
}
