import type { MemoFacts } from '../../../src/documents/facts/statement-facts.ts';
import type { CalendarDate } from '../../../src/ledger/dates.ts';
import { toCents } from '../../../src/ledger/money.ts';
import type { Tag } from '../../../src/underwriting/book-data.ts';
import { bookOf, dates, file, QUARTER, type Row, statement } from '../books.ts';
import type { Bank } from './banks.ts';

/** Money that moves between the merchant and one party. */
export interface Flow {
  via?: 'ach' | 'wire' | 'zelle' | 'card';
  name: string;
  entry: string;
  days: string[];
  amount: number | ((index: number) => number);
  tag: Tag;
  /** Flows with one key are one position: "mca daily", with anything after that to tell two apart. */
  position?: string;
  /** The payments that bounce, by index. Every other one of them is tried again three banking days later. */
  bounces?: number[];
}

export interface Merchant {
  business: string;
  owner: string;
  flows: Flow[];
}

interface Posted {
  row: Row;
  tag: Tag;
  position?: string;
  isRetry?: boolean;
}

const DAYS = dates(...QUARTER);
const later = (date: string, days: number) => DAYS[DAYS.indexOf(date) + days] as string;

function describe(bank: Bank, flow: Flow, holder: string, credit: boolean, entry = flow.entry): string {
  if (flow.via === 'card') return credit ? bank.cardRefund(flow.name) : bank.card(flow.name);
  if (flow.via === 'wire' || flow.via === 'zelle') return bank[flow.via](flow.name, entry, credit);
  return bank.ach(flow.name.slice(0, 16).trim(), entry.slice(0, 10).trim(), credit, holder);
}

function post(bank: Bank, flow: Flow, holder: string, refused: MemoFacts[]): Posted[] {
  const { tag, position } = flow;
  const name = flow.name.slice(0, 16).trim();
  return flow.days.flatMap((date, index): Posted[] => {
    const amount = typeof flow.amount === 'number' ? flow.amount : flow.amount(index);
    const description = describe(bank, flow, holder, amount > 0);
    const paid: Posted = { row: [date, description, amount], tag, position };
    const bounce = flow.bounces?.indexOf(index) ?? -1;
    if (bounce < 0) return [paid];

    const next = later(date, 1);
    const rows: Posted[] = [];
    if (bank.bounce) rows.push(paid, { row: [next, bank.bounce(name), -amount], tag: 'returned_payment', position });
    else
      refused.push({ date: next as CalendarDate, description, amount: toCents(-amount), place: { page: 1, row: 1 } });
    if (bank.nsfFee) rows.push({ row: [next, bank.nsfFee(name, (-amount).toFixed(2)), -35], tag: 'nsf_fee' });
    const retry: Row = [later(date, 3), describe(bank, flow, holder, false, 'RETRY PYMT'), amount];
    return bounce % 2 === 0 ? [...rows, { row: retry, tag, position, isRetry: true }] : rows;
  });
}

function bankRows(bank: Bank, quoted: string): Posted[] {
  const rows: [...Row, Tag][] = [
    ['2026-01-09', bank.savings(false), -2_500, 'internal_transfer'],
    ['2026-02-12', bank.savings(true), 6_000, 'internal_transfer'],
    ['2026-01-21', bank.deposit, 1_845, 'revenue'],
    ['2026-01-27', bank.bouncedDeposit[0], -1_845, 'returned_deposit'],
    ['2026-01-27', bank.bouncedDeposit[1], -12, 'bank_fee'],
    ['2026-02-20', bank.deposit, 25_000, 'revenue'],
    ['2026-03-05', bank.overdraftFee(quoted.slice(0, 16), '412.00'), -35, 'overdraft_fee'],
    ...bank.fees.map((fee): [...Row, Tag] => ['2026-01-30', fee, -16, 'bank_fee']),
  ];
  return rows.map(([date, description, amount, tag]) => ({ row: [date, description, amount], tag }));
}

function expectedPositions(posted: Posted[]): string[] {
  const keys = new Set(posted.flatMap(({ position }) => position ?? []));
  return [...keys].map((key) => {
    const own = posted.filter(({ position }) => position === key);
    const amounts = (tag: Tag) => own.filter((each) => each.tag === tag).map(({ row }) => toCents(row[2]) as number);
    const total = (tag: Tag) => amounts(tag).reduce((sum, amount) => sum + amount, 0);
    const latest = own.findLast(({ tag, isRetry }) => tag === 'loan_payment' && !isRetry) as Posted;
    const count = amounts('loan_payment').length - amounts('returned_payment').length;
    const paid = -total('loan_payment') - total('returned_payment');
    return [...key.split(' ', 2), toCents(-latest.row[2]), count, paid, total('loan_disbursement')].join(' ');
  });
}

/** Builds a merchant's quarter at one bank, and says where the Book differs from what was put in. */
export function trial(merchant: Merchant, bank: Bank) {
  const refused: MemoFacts[] = [];
  const quoted = merchant.flows.findLast(({ via }) => !via) as Flow;
  const posted = [
    ...merchant.flows.flatMap((flow) => post(bank, flow, merchant.business, refused)),
    ...bankRows(bank, quoted.name),
  ].toSorted((a, b) => a.row[0].localeCompare(b.row[0]));
  const holder = { business: merchant.business, people: [merchant.owner], address: null };
  const rows = posted.map(({ row }) => row);
  const { parsed, analytics } = bookOf([
    file('quarter.pdf', statement(...QUARTER, rows, { holder, returned_items: refused })),
  ]);

  const wanted = new Map(posted.map(({ row, tag }) => [`${row[1]} ${toCents(row[2])}`, tag]));
  const wrongTags = parsed.transactions.flatMap(({ description, amount, tag }) => {
    const right = wanted.get(`${description} ${amount}`);
    return tag === right ? [] : [`${description}: ${tag}, not ${right}`];
  });
  const positions = parsed.positions.map((position) => {
    const disbursed = position.disbursements.reduce((sum, { amount }) => sum + amount, 0);
    const { type, frequency, payment_amount, payment_count, total_paid } = position;
    return [type === 'mca' ? 'mca' : 'other', frequency, payment_amount, payment_count, total_paid, disbursed].join(
      ' ',
    );
  });
  const bounced = merchant.flows.flatMap(({ bounces }) => bounces ?? []).length;
  return {
    found: {
      wrongTags,
      positions: positions.toSorted(),
      nsf: analytics.nsf_count,
      overdrafts: analytics.overdraft_count,
    },
    expected: { wrongTags: [], positions: expectedPositions(posted).toSorted(), nsf: bounced, overdrafts: 1 },
  };
}
