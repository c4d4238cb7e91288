import type { BookRow } from '../../books/book-row.ts';
import { keyFiguresOf } from '../../books/listing/key-figures.ts';
import type { Decision } from '../../deals/decisions/schemas.ts';
import type { ListedOffer } from '../../deals/offers/offers.ts';
import type { Outcome } from '../../deals/outcomes.ts';
import type { Cents } from '../../ledger/money.ts';
import type { BookData } from '../../underwriting/book-data.ts';

/** All that the portfolio file says of one Book. */
interface Deal extends BookData {
  book: BookRow;
  offers: ListedOffer[];
  decisions: Decision[];
  outcomes: Outcome[];
}

type Value = string | number | boolean | null | undefined;

type Column<Item> = ((item: Item) => Value) & { isMoney?: boolean };

interface Table {
  columns: [name: string, column: Pick<Column<never>, 'isMoney'>][];
  rowsOf(deal: Deal): Value[][];
}

/** A Book's smallest parties would fill the file and answer nothing. Its lenders are always kept. */
export const COUNTERPARTIES_A_BOOK = 100;

function table<Item>(itemsOf: (deal: Deal) => Item[], columns: Record<string, Column<NoInfer<Item>>>): Table {
  return {
    columns: Object.entries(columns),
    rowsOf: (deal) => itemsOf(deal).map((item) => Object.values(columns).map((read) => read(item))),
  };
}

/** Columns that copy the field of their name. */
function plain<Name extends string>(...names: Name[]): Record<string, Column<Record<Name, Value>>> {
  return Object.fromEntries(names.map((name) => [name, (item: Record<Name, Value>) => item[name]]));
}

function amounts<Name extends string>(...names: Name[]): Record<string, Column<Record<Name, Cents | null>>> {
  return Object.fromEntries(names.map((name) => [name, money((item: Record<Name, Cents | null>) => item[name])]));
}

function money<Item>(centsOf: (item: Item) => Cents | null | undefined): Column<Item> {
  const read = (item: Item): Value => {
    const cents = centsOf(item);
    return cents == null ? null : cents / 100;
  };
  return Object.assign(read, { isMoney: true });
}

const FLOWS = amounts('true_revenue', 'total_deposits', 'total_withdrawals', 'debt_payments', 'average_daily_balance');
const STRAINS = plain('days_negative', 'nsf_count', 'debt_to_income', 'unreconciled');

/** Every row begins with its Book's id: `id` in `books`, and `book_id` in the rest. */
export const PORTFOLIO_TABLES: Record<string, Table> = {
  books: table((deal: Deal) => [{ ...deal.book, ...deal.parsed.business, ...deal.analytics, ...deal }], {
    name: ({ book }) => book.name,
    ...plain('deal_status', 'created_at', 'broker', 'industry', 'address', 'started_on'),
    business: ({ parsed }) => parsed.business.name,
    amount_asked: money(({ book, ...data }) => book.amount_asked ?? keyFiguresOf(data).amount_requested),
    currency: ({ basis }) => basis.currency,
    ...plain('days_covered'),
    ...FLOWS,
    ...STRAINS,
    average_monthly_revenue: money(({ monthly_average }) => monthly_average.true_revenue),
    active_positions: ({ debt }) => debt.active_positions,
    holdback: ({ debt }) => debt.holdback,
    screening: ({ screening }) => screening.result,
    open_questions: ({ questions }) => questions.length,
    red_flags: ({ red_flags }) => [...new Set(red_flags.map(({ code }) => code))].join(),
    suspect_documents: ({ parsed }) =>
      parsed.tampering.filter(({ risk }) => risk === 'medium' || risk === 'high').length,
    outcome: ({ outcomes }) => outcomes.at(-1)?.outcome,
  }),
  months: table(({ analytics }: Deal) => analytics.months, { ...plain('month', 'coverage'), ...FLOWS, ...STRAINS }),
  positions: table(({ parsed }: Deal) => parsed.positions.filter(({ excluded }) => !excluded), {
    ...plain('lender', 'type', 'status', 'frequency', 'currency', 'first_payment_date', 'last_payment_date'),
    ...amounts('payment_amount', 'monthly_payment', 'total_paid', 'total_disbursed', 'estimated_balance'),
    ...plain('returned_payment_count'),
  }),
  counterparties: table(
    ({ analytics }: Deal) =>
      analytics.counterparties.filter(({ tag }, rank) => rank < COUNTERPARTIES_A_BOOK || tag.startsWith('loan')),
    { ...plain('name', 'tag', 'transaction_count'), ...amounts('total_in', 'total_out', 'revenue') },
  ),
  offers: table(({ offers }: Deal) => offers, {
    ...plain('id', 'status', 'created_at', 'expires_on', 'program', 'factor_rate', 'apr', 'term_days', 'frequency'),
    ...amounts('amount', 'payback', 'payment', 'commission'),
    ...plain('total_holdback'),
  }),
  decisions: table(({ decisions }: Deal) => decisions, {
    ...plain('deal_status', 'decided_at', 'decided_by', 'in_force', 'program', 'reason'),
    decline_reasons: ({ decline_reasons }) => JSON.stringify(decline_reasons),
    exceptions: ({ exceptions }) => JSON.stringify(exceptions),
    offer_id: ({ offer }) => offer?.id,
    true_revenue: money(({ figures }) => figures.true_revenue),
    average_monthly_revenue: money(({ figures }) => figures.average_monthly_revenue),
    screening: ({ figures }) => figures.screening,
  }),
  outcomes: table(({ outcomes }: Deal) => outcomes, plain('outcome', 'as_of', 'note')),
};

/** Each table's columns as SQL defines them. Money is `real`, or SQLite would divide whole amounts as integers. */
export const PORTFOLIO_COLUMNS = Object.fromEntries(
  Object.entries(PORTFOLIO_TABLES).map(([name, { columns }]) => [
    name,
    [
      name === 'books' ? 'id' : 'book_id',
      ...columns.map(([column, { isMoney }]) => (isMoney ? `${column} real` : column)),
    ],
  ]),
);
