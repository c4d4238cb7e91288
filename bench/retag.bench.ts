import { emptyFacts } from '../src/documents/facts/facts.ts';
import type { RowFacts, StatementFacts } from '../src/documents/facts/statement-facts.ts';
import { isBankingDay } from '../src/ledger/banking-calendar.ts';
import { inCurrencyUnits } from '../src/ledger/currency-units.ts';
import { type CalendarDate, calendarDate, dayNumber, fromDayNumber, lastOfMonth } from '../src/ledger/dates.ts';
import { add, type Cents, cents, sumOf } from '../src/ledger/money.ts';
import type { ReadDocument } from '../src/underwriting/assembly/readings.ts';
import { bookDataSchema } from '../src/underwriting/book-data.ts';
import { buildBook, prepareBook } from '../src/underwriting/build-book.ts';
import type { RecordedCorrection } from '../src/underwriting/corrections.ts';
import { dayRange } from '../src/underwriting/periods.ts';
import { DEFAULT_POLICY } from '../src/underwriting/policy.ts';
import { elapsedMs, type Measurement, sideBySide } from './measure.ts';

const MONTHS = 12;
const SYLLABLES = ['BAR', 'DEN', 'FIL', 'GOR', 'HAL', 'KEN', 'LOM', 'MER', 'NOR', 'PEL', 'RUS', 'TAV', 'VIN', 'WEL'];

/** A year of one busy account: three daily advances, bounced payments, and a counterparty for every twenty rows. */
function yearOfStatements(rowCount: number): ReadDocument[] {
  let balance = cents(5_000_000);
  return dayRange(1, MONTHS).map((month) => {
    const start = calendarDate(2025, month, 1) as CalendarDate;
    const days = dayRange(dayNumber(start), dayNumber(lastOfMonth(start)))
      .map(fromDayNumber)
      .filter(isBankingDay);
    const perMonth = Math.round(rowCount / MONTHS);
    const rows = dayRange(0, perMonth - 1).map((index) => {
      const date = days[index % days.length] as CalendarDate;
      return rowOf(date, Math.floor(index / days.length), month * perMonth + index, rowCount / 20);
    });
    rows.sort((a, b) => a.date.localeCompare(b.date));
    const opening = balance;
    balance = add(
      opening,
      sumOf(rows, ({ amount }) => amount),
    );
    const facts = { ...emptyFacts('pdf', 'read', null), statements: [statementOf(start, opening, balance, rows)] };
    return { id: `doc_${month}`, name: `${start}.pdf`, facts };
  });
}

function rowOf(date: CalendarDate, ofTheDay: number, serial: number, partyCount: number): RowFacts {
  const party = ((serial * 7_919) % partyCount).toString(SYLLABLES.length);
  const name = [...party].map((digit) => SYLLABLES[Number.parseInt(digit, SYLLABLES.length)]).join('');
  const ach = (company: string, entry: string): string =>
    `${company} DES:${entry} ID:${serial} INDN:ORSO TRADING CO ID:1${serial} CCD`;
  const size = 1_000 + ((serial * 104_729) % 90_000);
  const everyDay: [string, number][] = [
    [ach('KAPITUS', 'ACH PMT'), -38_900],
    [ach('ORRERY LANE', 'ACH DEBIT'), -21_240],
    [ach('FORWARD FINANCIN', 'FF'), -15_550],
    serial % 9 === 0 ? ['RETURN OF POSTED CHECK / ITEM', 38_900] : [ach('STRIPE', 'TRANSFER'), size * 9],
  ];
  const everyRow: [string, number][] = [
    [ach(name, 'PAYMENT'), size * 2],
    [ach(name, 'INVOICE'), -size],
    [`CHECKCARD 0104 ${name} DAYTON OH ${serial}`, -size],
  ];
  const [description, amount] = everyDay[ofTheDay] ?? (everyRow[serial % everyRow.length] as [string, number]);
  return {
    date,
    description,
    amount: cents(amount),
    balance: null,
    place: { page: 1, box: [36, 120, 576, 131] },
    read_by: 'text',
  };
}

function statementOf(
  start: CalendarDate,
  opening_balance: Cents,
  closing_balance: Cents,
  rows: RowFacts[],
): StatementFacts {
  return {
    account: { last4: '1111', name: null, bank: null, type: 'checking', currency: 'USD' },
    holder: { business: 'ORSO TRADING LLC', people: ['ROSA DELGADO'], address: null },
    period_start: start,
    period_end: lastOfMonth(start),
    opening_balance,
    closing_balance,
    rows,
    returned_items: [],
    pending: [],
    reconciled: true,
    discrepancy: cents(0),
    gaps: [],
    doubts: [],
    pages: [1],
  };
}

async function timeRetag(rowCount: number, rounds: number): Promise<Record<'first' | 'retag' | 'json', number>> {
  const prepared = prepareBook(yearOfStatements(rowCount));
  const corrections: RecordedCorrection[] = [];
  const build = (): ReturnType<typeof buildBook> => buildBook(prepared, { corrections, policy: DEFAULT_POLICY });
  const first = await elapsedMs(build);
  const text = JSON.stringify(inCurrencyUnits(bookDataSchema, build()));
  const deposits = build().parsed.transactions.filter(({ tag }) => tag === 'revenue');

  let revenue = build().analytics.true_revenue;
  const retag = (): void => {
    const transaction_ids = [deposits[corrections.length]?.id ?? ''];
    corrections.push({ id: `c${corrections.length}`, correction: { type: 'retag', transaction_ids, tag: 'refund' } });
    const fresh = build().analytics.true_revenue;
    if (fresh === revenue) throw new Error('The re-tag did not change true revenue');
    revenue = fresh;
  };
  return { first, ...(await sideBySide(rounds, { retag, json: () => JSON.stringify(JSON.parse(text)) })) };
}

export default async function measureRetag(): Promise<Measurement[]> {
  const small = await timeRetag(10_000, 21);
  const large = await timeRetag(100_000, 7);
  const detail = ({ retag, json }: typeof small): string => `${retag.toFixed(1)} ms against ${json.toFixed(1)} ms`;
  return [
    {
      name: 'Re-tag against JSON, 10,000 rows',
      value: small.retag / small.json,
      unit: '×',
      atMost: 3,
      detail: detail(small),
    },
    {
      name: 'Re-tag against JSON, 100,000 rows',
      value: large.retag / large.json,
      unit: '×',
      atMost: 3,
      detail: detail(large),
    },
    { name: 'Re-tag, ten times the rows', value: large.retag / small.retag, unit: '×', atMost: 12 },
    {
      name: 'First build, 100,000 rows',
      value: large.first,
      unit: 'ms',
      detail: `${small.first.toFixed(0)} ms at 10,000`,
    },
  ];
}
