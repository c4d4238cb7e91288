import { addDays, type CalendarDate } from '../../../src/ledger/dates.ts';
import type { Random } from './random.ts';

export interface TrueRow {
  date: CalendarDate;
  amount: number;
  balance: number;
  /** One string for each printed line. */
  description: string[];
  check?: number;
}

export interface TrueStatement {
  number: string;
  product: string;
  start: CalendarDate;
  end: CalendarDate;
  opening: number;
  closing: number;
  rows: TrueRow[];
}

// Several are traps: merchants named like labels, and dates and amounts inside descriptions.
const MONEY_IN = [
  'Deposit',
  'ACH Credit Northgate Market',
  'Square Inc Payout',
  'Wire from Alder & Finch',
  'Mobile Deposit',
  'Kestrel Supply Refund',
  'Orchard Lane Dental',
];
const MONEY_OUT = [
  'Card Purchase 03/14 Fuel Stop',
  'Total Wine & More 1204',
  'New Balance Athletics',
  'ACH Debit Pinewood Rent',
  'Fee for a $312.86 item',
  'Parking 2hr 4.50 Elm St',
  'Payroll Run',
  'Credit One Autopay',
  'May Flowers Ltd',
  'ATM Withdrawal',
];
const CARD_CREDITS = ['Payment - Thank You', 'Kestrel Supply Refund'];
const SECOND_LINES = [
  'Ref 20419977',
  'ID: 5512003 CCD',
  'Invoice 1182 Unit 4',
  'USD 12.50 at 1.0841',
  'Online Transfer',
  '04/02 Card 7731',
];

export interface LedgerOptions {
  start: CalendarDate;
  end: CalendarDate;
  opening: number;
  count: number;
  isCard: boolean;
  hasChecks: boolean;
  wraps: boolean;
  isWhole: boolean;
}

export function randomLedger(random: Random, options: LedgerOptions): Omit<TrueStatement, 'number' | 'product'> {
  const { start, end, opening, count, isCard } = options;
  const dates = Array.from({ length: count }, () => addDays(start, random.between(0, 27))).sort();
  const rows: TrueRow[] = [];
  let balance = opening;
  let check = random.between(1001, 4000);
  for (const date of dates) {
    const twin = rows.at(-1);
    const isIn = random.chance(isCard ? 0.12 : 0.35);
    const drawn = random.between(100, random.pick([5_000, 90_000, 900_000]));
    const magnitude = options.isWhole ? drawn - (drawn % 100) : drawn;
    const description: string[] = [random.pick(isIn ? (isCard ? CARD_CREDITS : MONEY_IN) : MONEY_OUT)];
    if (options.wraps && random.chance(0.4)) description.push(random.pick(SECOND_LINES));
    let row: Omit<TrueRow, 'balance'> = { date, amount: isIn ? magnitude : -magnitude, description };
    if (!isIn && options.hasChecks && random.chance(0.2))
      row = { ...row, check: ++check, description: [`Check ${check}`] };
    // Two real identical payments.
    else if (twin?.date === date && !twin.check && random.chance(0.1)) row = twin;
    balance += row.amount;
    rows.push({ ...row, balance });
  }
  return { start, end, opening, closing: balance, rows };
}
