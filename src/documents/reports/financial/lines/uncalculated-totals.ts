import { cents } from '../../../../ledger/money.ts';
import { type ReportLine, valueIn } from '../../../facts/financial-facts.ts';
import { wordingOf } from '../meaning/column.ts';
import { isProfitLine } from '../meaning/profit-and-loss.ts';

const OF_INCOME = /^(?!.*(?:cost|expense))(?:.*\b(?:income|revenues?|sales|turnover)\b)/;

/**
 * Xero and others write a workbook's totals as formulas that hold zero or nothing until Excel opens it. Works them out
 * from the lines, in place.
 */
export function workOutTotals(lines: ReportLine[], columns: string[]): void {
  const isTotal = ({ label, role }: ReportLine): boolean =>
    role === 'total' || (role === 'heading' && (/^total /.test(wordingOf(label)) || isProfitLine(wordingOf(label))));
  const totals = lines.filter(isTotal);
  const isUncalculated = ({ source, values }: ReportLine): boolean =>
    source.row !== undefined && values.every(({ amount }) => amount === 0);
  if (!totals.every(isUncalculated)) return;

  for (const total of totals) {
    const above = lines.slice(0, lines.indexOf(total));
    const terms = termsOf(
      wordingOf(total.label),
      above.filter((line) => !totals.includes(line)),
    );
    const sumIn = (column: string): number =>
      terms.reduce((sum, [line, sign]) => sum + sign * (valueIn(line, column)?.amount ?? 0), 0);
    const source = { ...total.source, read_by: 'computed' as const };
    total.role = 'total';
    total.values =
      terms.length > 0
        ? columns.map((column) => ({ column, amount: cents(sumIn(column)), source: { ...source } }))
        : [];
  }
}

function termsOf(wording: string, above: ReportLine[]): [ReportLine, 1 | -1][] {
  const nameOf = ({ label }: ReportLine): string => wordingOf(label).replace(/^(?:less|plus) /, '');
  if (!isProfitLine(wording)) {
    const start = above.findLastIndex((line) => line.role === 'heading' && `total ${nameOf(line)}` === wording);
    return start < 0 ? [] : above.slice(start).map((line) => [line, 1]);
  }
  if (/^net other|^ebit/.test(wording)) return [];
  let sign: 1 | -1 = 1;
  return above.map((line) => {
    if (line.role === 'heading' && /income|revenue|sales|turnover|cost|expense/.test(nameOf(line)))
      sign = OF_INCOME.test(nameOf(line)) ? 1 : -1;
    return [line, sign];
  });
}
