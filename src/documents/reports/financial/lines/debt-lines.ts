import { compareText } from '../../../../common/collections.ts';
import type { Cents } from '../../../../ledger/money.ts';
import type { LineValue, ReportLine } from '../../../facts/financial-facts.ts';
import type { Cell, CellLine } from '../../../tables/cells.ts';
import { type Grid, type GridRow, gridsOf } from '../../../tables/grids.ts';
import { parseWrittenMoney } from '../../fields/values.ts';
import { columnTitled, partyLines } from './party-lines.ts';
import { periodIn } from './periods.ts';
import { type Layout, lineValue, onlyPeriod, type PrintedReport, sourceOf } from './printed-report.ts';

const CREDITOR = /creditor|lender|funder|payable to|owed to|to whom|institution|noteholder|company|bank|payee|^name/i;
const OWED =
  /^(?!.*(?:orig|initial|beginning|opening|prior|\bterm|months|payments|date\b|owed to|portion|interest|past due|average))(?:.*(?:\bbal(?:ance)?\b|owed|owing|outstanding|pay ?off|remaining|unpaid))/i;
const PLAIN_AMOUNT = /^(?:current )?(?:principal|amount)(?: due)?$/i;
const LATEST = /current|present|ending|outstanding|remaining/i;
const ORIGINAL = /^(?!.*date).*(?:orig|initial|funded|(?:loan|advance|note) amount|limit|borrowed)/i;
const PAYMENT =
  /^(?!payments$|.*(?:date|status|freq|remaining|left|number|#|history|terms?\b)).*(?:payment|pmt|remit|p ?& ?i|debit|install|debt service|^(?:monthly|weekly|daily)$)/i;
const FREQUENCIES: [NonNullable<ReportLine['frequency']>, RegExp][] = [
  ['biweekly', /\bbi-?weekly\b|every (?:two|2|other) weeks?/i],
  ['daily', /\bdaily\b|(?:\/|\bper |\ba ) ?(?:business )?day\b/i],
  ['weekly', /\b(?:weekly|wkly)\b|(?:\/|\bper |\ba ) ?(?:week|wk)\b/i],
  ['monthly', /\bmonthly\b|(?:\/|\bper |\ba ) ?(?:month|mo|mth)\b|^mo\b/i],
  ['quarterly', /\bquarterly\b|\/ ?qtr/i],
  ['yearly', /\b(?:yearly|annual(?:ly)?)\b|\/ ?(?:year|yr)/i],
];

export function debtLines({ lines, period, scale }: PrintedReport): Layout {
  const grids = gridsOf(lines, (text) => OWED.test(text) || PLAIN_AMOUNT.test(text));
  // One loan's schedule of payments has balances too, and names nobody.
  const listed = grids
    .map((grid) => linesOfGrid(grid, scale))
    .filter(namesCreditors)
    .flat();
  return {
    periods: onlyPeriod({ ...period, start: null }),
    lines: listed.length > 0 ? listed : linesOfBlocks(lines, scale),
  };
}

function namesCreditors(lines: ReportLine[]): boolean {
  const debts = lines.filter(({ role }) => role === 'item');
  const names = new Set(debts.map(({ label }) => label.replace(/[^\p{L}]/gu, '')).filter((name) => name.length > 2));
  return debts.length > 0 && 4 * names.size >= debts.length;
}

function linesOfGrid(grid: Grid, scale: number): ReportLine[] {
  const { titles, rows } = grid;
  const withMoney = titles.map((title, at) => (rows.some(({ cells }) => amountIn(cells[at]) !== null) ? title : ''));
  // Of several balances, the one called current, or the latest by its date, or the last.
  const lateness = (at: number): string =>
    `${Number(LATEST.test(titles[at] ?? ''))} ${periodIn(titles[at] ?? '').end ?? ''}`;
  const owed = withMoney
    .flatMap((title, at) => (OWED.test(title) ? at : []))
    .sort((a, b) => compareText(lateness(a), lateness(b)));
  const balance = owed.at(-1) ?? columnTitled(withMoney, PLAIN_AMOUNT);
  if (balance < 0) return [];
  // A column of monthly payments, where there is one beside others, has converted them.
  const payments = withMoney
    .flatMap((title, at) => (at !== balance && PAYMENT.test(title) ? at : []))
    .sort((a, b) => Number(/month/i.test(titles[b] ?? '')) - Number(/month/i.test(titles[a] ?? '')));
  const paymentColumn = ({ cells }: GridRow): number => payments.find((at) => amountIn(cells[at])) ?? -1;
  return partyLines(grid, {
    nameColumn: columnTitled(titles, CREDITOR),
    valuesOn(row) {
      // A total may be a label and a figure under the table, outside its columns.
      const [label, figure, more] = row.line;
      const stated = label && figure && !more && /^total.*:$/i.test(label.text) && columnNamed(label.text);
      if (stated) return valueIn(stated, figure, scale);
      const columns = { original_amount: columnTitled(withMoney, ORIGINAL), balance, payment: paymentColumn(row) };
      return Object.entries(columns).flatMap(([column, at]) => valueIn(column, row.cells[at], scale));
    },
    detailsOf(row) {
      const at = paymentColumn(row);
      const title = titles[at] ?? '';
      const ownTitle = FREQUENCIES.filter(([, words]) => words.test(title)).length === 1 ? [title] : [];
      const elsewhere = row.line.slice(1).map(({ text }) => text);
      return frequencyIn([row.cells[at]?.text ?? '', ...ownTitle, ...elsewhere]);
    },
  });
}

/** "Lender: Harbor Bank", and then its figures, each after its label. */
function linesOfBlocks(lines: CellLine[], scale: number): ReportLine[] {
  const debts: ReportLine[] = [];
  for (const line of lines) {
    for (const [index, cell] of line.entries()) {
      const [label = '', written = ''] = cell.text.split(/: ?/);
      const answer = written ? { ...cell, text: written } : line[index + 1];
      const column = columnNamed(label);
      const values = column ? valueIn(column, answer, scale) : [];
      if (/^total/i.test(label) && values.length > 0)
        debts.push({ label, role: 'total', values, source: sourceOf(cell) });
      else if (values.length > 0) debts.at(-1)?.values.push(...values);
      else if (answer && /^(?:creditor|lender|funder)(?: name| #?\d+)?$/i.test(label)) {
        debts.push({ label: answer.text, role: 'item', values: [], source: sourceOf(answer) });
      }
      if (column === 'payment' || /frequency/i.test(label))
        Object.assign(debts.at(-1) ?? {}, frequencyIn([answer?.text ?? '', label]));
    }
  }
  // One alone is a lender's statement or offer.
  const owed = debts.filter(({ values }) => values.length > 0);
  return owed.length > 1 ? owed : [];
}

function columnNamed(label: string): string | undefined {
  if (ORIGINAL.test(label)) return 'original_amount';
  if (OWED.test(label) || /^total(?: debts?)?:?$/i.test(label)) return 'balance';
  return PAYMENT.test(label) ? 'payment' : undefined;
}

function frequencyIn(texts: string[]): Pick<ReportLine, 'frequency'> {
  const [frequency] = texts.flatMap((text) => FREQUENCIES.find(([, words]) => words.test(text)) ?? []) as [
    ReportLine['frequency'],
  ];
  return frequency ? { frequency } : {};
}

function amountIn(cell: Cell | null | undefined): Cents | null {
  return cell ? (cell.amount ?? parseWrittenMoney(cell.text)) : null;
}

function valueIn(column: string, cell: Cell | null | undefined, scale: number): LineValue[] {
  const amount = amountIn(cell);
  return cell && amount !== null ? [lineValue(column, cell, amount, scale)] : [];
}
