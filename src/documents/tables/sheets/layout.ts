import { best } from '../../../common/collections.ts';
import { MOST_COLUMNS, type SheetRow, type SheetValue, textAt } from '../../sources/sheets/sheet.ts';
import { currencyCode, currencyIn } from '../../values/currencies.ts';
import { flagDirection, stateOfStatus, typeDirection } from '../../values/lexicon/flags.ts';
import { decimalMarkOf } from '../../values/money.ts';
import { readsAsDate } from '../../values/resolve-date.ts';
import { type Block, isDatedAmount } from './blocks.ts';
import { type Role, readHeading } from './headings.ts';
import { amountOf, countOf, isBlank } from './sheet-values.ts';

/** The columns that hold a row's money. */
export type MoneyColumns = ({ amount: number } | { debit: number | undefined; credit: number | undefined }) & {
  /** Taken off the amount. */
  fee?: number;
};

/** One way to read a table. Where there are several, the running balance chooses. */
export interface Layout {
  /** Best first; a later one stands in where an earlier one is blank. */
  dates: number[];
  descriptions: number[];
  money: MoneyColumns;
  balance?: number;
  direction?: number;
  check?: number;
  status?: number;
  currency?: number;
  account?: number;
  accountType?: number;
  card?: number;
  /** Set where each currency has an amount column of its own. */
  currencyOfColumn?: Map<number, string>;
}

const SAMPLE_ROWS = 300;
const MOST_MONEY_COLUMNS = 4;

/** The layouts that a table may have, likeliest first. */
export function candidateLayouts(block: Block): Layout[] {
  const step = Math.ceil(block.body.length / SAMPLE_ROWS);
  const sample = block.body.filter((row, at) => at % step === 0 && isDatedAmount(row));
  return block.heading ? fromHeading(block.heading, sample) : fromContent(sample);
}

export function moneyColumnsOf(money: MoneyColumns): number[] {
  return ('amount' in money ? [money.amount] : [money.debit, money.credit]).filter((column) => column !== undefined);
}

function filled(sample: SheetRow[], column: number): SheetValue[] {
  return sample.map((row) => row.cells[column] ?? '').filter((cell) => !isBlank(cell));
}

function mostly(sample: SheetRow[], column: number, test: (cell: SheetValue) => boolean): boolean {
  const cells = filled(sample, column);
  return cells.length > 0 && countOf(cells, test) >= cells.length * 0.6;
}

const isAmount = (cell: SheetValue): boolean => amountOf(cell) !== null;
const isWords = (cell: SheetValue): boolean =>
  /\p{L}{2}/u.test(String(cell)) && !isAmount(cell) && !readsAsDate(String(cell));
const isFlag = (cell: SheetValue): boolean => flagDirection(String(cell)) !== 0;

function columnsOf(rows: SheetRow[]): number[] {
  const width = Math.min(MOST_COLUMNS, Math.max(0, ...rows.map((row) => row.cells.length)));
  return Array.from({ length: width }, (_, column) => column);
}

/** A column of debit and credit flags, whatever its heading. */
function flagColumn(sample: SheetRow[], columns: number[]): number | undefined {
  // A dash also stands for an empty cell, so it is a flag only beside others.
  const holdsFlags = (column: number): boolean =>
    filled(sample, column).some(isFlag) && countOf(sample, (row) => isFlag(textAt(row, column))) > sample.length * 0.6;
  return columns.find(holdsFlags);
}

function statusColumn(sample: SheetRow[], columns: number[]): number | undefined {
  return columns.find((column) => mostly(sample, column, (cell) => stateOfStatus(String(cell)) !== null));
}

/** The columns whose heading has a role, the preferred one first. */
type Headed = (role: Role) => number[];

function fromHeading(heading: SheetRow, sample: SheetRow[]): Layout[] {
  const named = heading.cells.slice(0, MOST_COLUMNS).map((cell, column) => ({ column, ...readHeading(cell) }));
  named.sort((a, b) => a.rank - b.rank);
  const headed: Headed = (role) => named.filter((one) => one.role === role).map((one) => one.column);
  const withFigures: Headed = (role) => {
    const withAmounts = headed(role).filter((column) => mostly(sample, column, isAmount));
    const withoutWords = headed(role).filter(
      (column) => !mostly(sample, column, (cell) => isWords(cell) || isFlag(cell)),
    );
    return (withAmounts.length > 0 ? withAmounts : withoutWords).slice(0, MOST_MONEY_COLUMNS);
  };

  const choices = moneyChoices(
    withFigures,
    sample,
    named.some(({ role, rank }) => role === 'amount' && rank === 0),
  );
  const amounts = withFigures('amount');
  const currencyOfColumn = choices.length === amounts.length ? currencyColumns(heading, sample, amounts) : undefined;
  const labels = { ...labelColumns(headed, sample), currencyOfColumn };
  const balances = withFigures('balance');
  return choices.flatMap((money) =>
    (balances.length > 0 ? balances : [undefined]).map((balance) => ({ ...labels, money, balance })),
  );
}

function moneyChoices(withFigures: Headed, sample: SheetRow[], hasNet: boolean): MoneyColumns[] {
  const [[out], [into], [payments], [fee]] = [
    withFigures('debit'),
    withFigures('credit'),
    withFigures('payments'),
    withFigures('fee'),
  ];
  const [debit, credit] = out === undefined ? [payments, into] : [out, into ?? payments];
  const amounts = withFigures('amount');
  const choices: MoneyColumns[] = amounts.map((amount) => ({ amount }));
  const rowsIn = (money: MoneyColumns): number =>
    countOf(sample, (row) => moneyColumnsOf(money).some((column) => amountOf(row.cells[column])));
  // "Service charge" and "Interest earned" are a pair too, but leave out most rows.
  const isWhole = choices.every((single) => rowsIn(single) <= rowsIn({ debit, credit }));
  if (debit !== undefined && credit !== undefined) choices.splice(isWhole ? 0 : choices.length, 0, { debit, credit });
  // With nothing for money out beside it, "Amount in EUR" is not money in.
  const isSigned = credit !== undefined && sample.some((row) => (amountOf(row.cells[credit]) ?? 0) < 0);
  if (choices.length === 0 && isSigned) choices.push({ amount: credit });
  if (choices.length === 0 && (debit ?? credit) !== undefined) choices.push({ debit, credit });
  // A fee beside the amount is most often charged on top of it, unless the amount is called net.
  if (fee !== undefined && sample.some((row) => amountOf(row.cells[fee]))) {
    const withFee = choices.map((money) => ({ ...money, fee }));
    choices.splice(hasNet ? choices.length : 0, 0, ...withFee);
  }

  const isSparse = (money: MoneyColumns): boolean => rowsIn(money) * 2 < sample.length;
  return choices.sort((a, b) => Number(isSparse(a)) - Number(isSparse(b)));
}

function labelColumns(headed: Headed, sample: SheetRow[]): Omit<Layout, 'money'> {
  const flagRoles: Role[] = ['direction', 'amount', 'debit', 'credit', 'other', 'description'];
  const flags = flagColumn(sample, flagRoles.flatMap(headed));
  const types = best(headed('direction'), (column) =>
    countOf(sample, (row) => typeDirection(textAt(row, column)) !== 0),
  );
  const descriptions = headed('description').filter((column) => column !== flags && !mostly(sample, column, isAmount));
  const isTimeOrWord = (cell: SheetValue): boolean => /^(\d\d?:\d\d|\D*$)/.test(String(cell));
  return {
    dates: headed('date').filter((column) => !mostly(sample, column, isTimeOrWord)),
    descriptions:
      descriptions.length > 0
        ? descriptions.sort((a, b) => a - b)
        : wordColumns(sample, [...headed('other'), ...headed('direction')]),
    direction: flags ?? types,
    check: headed('check')[0],
    status: headed('status')[0] ?? statusColumn(sample, columnsOf(sample)),
    currency: headed('currency').find((column) =>
      mostly(sample, column, (cell) => currencyCode(String(cell)) !== null),
    ),
    account: headed('account')[0],
    accountType: headed('account_type')[0],
    card: headed('card')[0],
  };
}

function currencyColumns(heading: SheetRow, sample: SheetRow[], amounts: number[]): Map<number, string> | undefined {
  const currencies = new Map(amounts.map((column) => [column, currencyIn(textAt(heading, column)) ?? '']));
  const oneEach = sample.every((row) => countOf(amounts, (column) => !isBlank(row.cells[column])) <= 1);
  return amounts.length > 1 && oneEach && ![...currencies.values()].includes('') ? currencies : undefined;
}

/** Columns of text that varies from row to row, or failing that any text. */
function wordColumns(sample: SheetRow[], columns: number[]): number[] {
  const worded = columns.filter((column) => mostly(sample, column, isWords));
  const varied = worded.filter((column) => new Set(filled(sample, column)).size > 1);
  return varied.length > 0 ? varied : worded;
}

function fromContent(sample: SheetRow[]): Layout[] {
  const columns = columnsOf(sample);
  const dates = columns.filter((column) => mostly(sample, column, (cell) => readsAsDate(String(cell))));
  const numbers = columns.filter((column) => !dates.includes(column) && mostly(sample, column, isAmount));
  // Check and account numbers have neither decimals nor signs.
  const money = numbers
    .filter((column) => filled(sample, column).some((cell) => decimalMarkOf(String(cell)) || (amountOf(cell) ?? 0) < 0))
    .filter((column) => filled(sample, column).some((cell) => amountOf(cell) !== 0))
    .slice(0, MOST_MONEY_COLUMNS);
  if (dates.length === 0) return [];

  const uses = (row: SheetRow, column: number): boolean => Boolean(amountOf(row.cells[column]));
  const pairs = money.slice(1).flatMap((credit, at): MoneyColumns[] => {
    const debit = money[at] as number;
    return sample.some((row) => uses(row, debit) && uses(row, credit)) ? [] : [{ debit, credit }];
  });
  const singles = money.filter((column) => filled(sample, column).length >= sample.length * 0.6);
  const direction = flagColumn(sample, columns);
  const status = statusColumn(sample, columns);
  const descriptions = wordColumns(sample, columns).filter((column) => column !== direction && column !== status);
  return [...pairs, ...singles.map((amount) => ({ amount }))].flatMap((choice) => {
    // Whole numbers may be the balance too, if the rows bear it out.
    const rest = [...new Set([...money, ...numbers.slice(-1)])].filter(
      (column) => !moneyColumnsOf(choice).includes(column),
    );
    return [undefined, ...rest].map((balance) => ({ dates, descriptions, direction, status, money: choice, balance }));
  });
}
