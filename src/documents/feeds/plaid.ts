// Plaid's Asset Report, /transactions/get and /transactions/sync. A positive amount is money out.
import { z } from 'zod';
import { groupBy, unique } from '../../common/collections.ts';
import { type AccountType, isDepositAccount, lastFour } from '../../ledger/accounts.ts';
import { addDays, type CalendarDate } from '../../ledger/dates.ts';
import { negate } from '../../ledger/money.ts';
import { UnreadableFile } from '../facts/facts.ts';
import type { StatementFacts } from '../facts/statement-facts.ts';
import { refuseTooManyRows } from '../limits.ts';
import { recordNumbers } from '../sources/markup.ts';
import { tidy } from '../sources/tidy-text.ts';
import { joinParts } from '../statements/exports/join-parts.ts';
import {
  blankStatement,
  type ExportedStatements,
  exportRow,
  oldestFirst,
  unreadable,
} from '../statements/exports/statement.ts';
import { currencyCode } from '../values/currencies.ts';
import { parsePlainAmount } from '../values/money.ts';
import { parseDate } from '../values/resolve-date.ts';

const text = z.string().nullish();
const list = <Item extends z.ZodType>(item: Item) =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);
const money = z
  .union([z.number().transform((value) => value.toFixed(2)), z.string()])
  .transform(parsePlainAmount)
  .nullable()
  .catch(null);

const rowSchema = z.object({
  transaction_id: text,
  account_id: text,
  date: text,
  amount: money,
  iso_currency_code: text,
  pending: z.boolean().nullish(),
  pending_transaction_id: text,
  original_description: text,
  name: text,
  merchant_name: text,
  check_number: text,
});
const accountSchema = z.object({
  account_id: text,
  mask: text,
  name: text,
  type: text,
  subtype: text,
  balances: z.object({ current: money, iso_currency_code: text }).nullish(),
  days_available: z.number().min(0).max(10_000).nullish(),
  transactions: list(rowSchema),
  historical_balances: list(z.object({ date: text, current: money })),
  owners: list(z.object({ names: list(z.string()) })),
});
const reportSchema = z.object({
  date_generated: text,
  items: list(z.object({ institution_name: text, date_last_updated: text, accounts: list(accountSchema) })),
});
const pageSchema = z.object({
  accounts: list(accountSchema),
  item: z.object({ institution_name: text }).nullish(),
  transactions: list(rowSchema),
  total_transactions: z.number().nullish(),
  added: list(rowSchema),
  modified: list(rowSchema),
  removed: list(z.object({ transaction_id: text })),
  has_more: z.boolean().nullish(),
});
type Row = z.infer<typeof rowSchema>;
type Account = z.infer<typeof accountSchema>;
type NumberOf = (row: Row) => number;

const TYPES: Record<string, AccountType> = { depository: 'checking', credit: 'credit_card', loan: 'loan' };
const BUSINESS_NAME = /\b(llc|l\.l\.c|inc|corp(oration)?|co|company|ltd|llp|lp|pllc|pc|dba)\b/i;
const DAMAGED = 'This Plaid file is damaged or cut short. Download it again.';

/** Other JSON has accounts and transactions too, and signs them the other way. */
export function isPlaid(source: string): boolean {
  const hasRows = /"(transaction_id|total_transactions|next_cursor)"/.test(source);
  const hasOwnKeys = /"(iso_currency_code|pending_transaction_id|total_transactions|next_cursor)"/.test(source);
  return (
    /^\s*[[{]/.test(source) &&
    (/"(asset_report_id|days_available|historical_balances)"/.test(source) || (hasRows && hasOwnKeys))
  );
}

export function readPlaid(source: string): ExportedStatements {
  const numberOf = lineNumbers(source);
  // Programs that fetch page after page often save the replies as one list.
  const replies = parsed(z.array(z.looseObject({})), [parseJson(source)].flat());
  const reports = replies.flatMap((reply) => reply.report ?? ('items' in reply ? reply : []));
  const pages = replies.every((reply) => 'transaction_id' in reply) ? [{ transactions: replies }] : replies;
  const statements =
    reports.length > 0
      ? parsed(z.array(reportSchema), reports).flatMap((report) => readReport(report, numberOf))
      : readPages(parsed(z.array(pageSchema), pages), numberOf);
  if (statements.length === 0) throw new UnreadableFile('This Plaid file holds no transactions. Download it again.');
  // An account's last digits are not unique, so no two are joined.
  return { statements: joinParts(statements.map((statement, at) => ({ key: `${at}`, statement }))), needs: null };
}

function parseJson(source: string): unknown {
  try {
    return JSON.parse(source);
  } catch {
    throw new UnreadableFile(DAMAGED);
  }
}

function parsed<Schema extends z.ZodType>(schema: Schema, value: unknown): z.infer<Schema> {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const field = error.issues[0]?.path.slice(1).join('.');
  throw new UnreadableFile(`This Plaid file has an unexpected value${field ? ` at ${field}` : ''}. Download it again.`);
}

function lineNumbers(source: string): NumberOf {
  const ids = [...source.matchAll(/"transaction_id"\s*:\s*"([^"]*)"/g)];
  refuseTooManyRows(ids.length);
  const offsets = ids.map((match) => match.index);
  const lines = new Map(recordNumbers(source, offsets).map((line, at) => [ids[at]?.[1], line]));
  return (row) => lines.get(row.transaction_id ?? '') ?? 1;
}

const dateOf = (written: string | null | undefined): CalendarDate | null => parseDate(written ?? '', 'year_first');

/** Plaid works its balances backward from today's, so they give the daily balance but prove no row. */
function readReport({ date_generated, items }: z.infer<typeof reportSchema>, numberOf: NumberOf): StatementFacts[] {
  return items.flatMap(({ institution_name, date_last_updated, accounts }) =>
    accounts.filter(holdsCash).map((account) => {
      const statement = readAccount(account, account.transactions, institution_name, numberOf);
      const days = account.historical_balances.flatMap(({ date }) => dateOf(date) ?? []).sort();
      const lastRow = statement.rows.at(-1)?.date ?? '';
      const newest = account.historical_balances.find(({ date }) => date && date === days.at(-1) && date >= lastRow);
      const end = days.at(-1) ?? dateOf(date_last_updated ?? date_generated);
      const start = days[0] ?? (end && account.days_available ? addDays(end, 1 - account.days_available) : null);
      const closing = newest?.current ?? account.balances?.current ?? null;
      const signed = closing === null || isDepositAccount(statement.account.type) ? closing : negate(closing);
      return { ...statement, period_start: start, period_end: end, closing_balance: signed };
    }),
  );
}

function holdsCash({ type }: Account): boolean {
  return type !== 'investment' && type !== 'brokerage';
}

/** The balance in these replies is that of the day they were fetched, which they do not state. */
function readPages(pages: z.infer<typeof pageSchema>[], numberOf: NumberOf): StatementFacts[] {
  const latest = new Map<string | Row, Row>();
  for (const { transactions, added, modified, removed } of pages) {
    for (const row of [...transactions, ...added, ...modified]) latest.set(row.transaction_id ?? row, row);
    for (const { transaction_id } of removed) latest.delete(transaction_id ?? '');
  }
  const accounts = new Map(pages.flatMap((page) => page.accounts).map((account) => [account.account_id, account]));
  const last = pages.at(-1);
  const total = last?.total_transactions ?? 0;
  const doubts = [
    ...(latest.size < total ? [`The feed has ${total} transactions, and this file holds ${latest.size}.`] : []),
    ...(last?.has_more ? ['The feed has more pages than this file holds.'] : []),
  ].map((cause) => `${cause} Ask for a file with all of its pages.`);
  return [...groupBy(latest.values(), (row) => row.account_id)].map(([id, rows]) => {
    const account = accounts.get(id) ?? accountSchema.parse({ name: id && `Feed account ${id.slice(-4)}` });
    const statement = readAccount(account, rows, last?.item?.institution_name, numberOf);
    return { ...statement, doubts: [...doubts, ...statement.doubts] };
  });
}

function readAccount(
  account: Account,
  rows: Row[],
  bank: string | null | undefined,
  numberOf: NumberOf,
): StatementFacts {
  const isSavings = /^(savings|money market|cd)$/.test(account.subtype ?? '');
  const statement = blankStatement({
    last4: lastFour(account.mask ?? ''),
    name: account.name ?? null,
    bank: bank ?? null,
    type: isSavings ? 'savings' : (TYPES[account.type ?? 'depository'] ?? 'other'),
    currency: currencyCode(account.balances?.iso_currency_code ?? rows[0]?.iso_currency_code ?? ''),
  });
  const names = unique(account.owners.flatMap((owner) => owner.names));
  statement.holder.business = names.find((name) => BUSINESS_NAME.test(name)) ?? null;
  statement.holder.people = names.filter((name) => !BUSINESS_NAME.test(name));

  const postedSince = new Set(rows.map((row) => row.pending_transaction_id).filter(Boolean));
  for (const row of rows.filter(({ transaction_id }) => !postedSince.has(transaction_id))) {
    const [line, date] = [numberOf(row), dateOf(row.date)];
    const description = tidy(row.original_description || row.name || row.merchant_name || '');
    const amount = row.amount === null ? null : negate(row.amount);
    if (amount === null) statement.doubts.push(unreadable(line, 'readable amount', ''));
    else if (row.pending) statement.pending.push({ date, description, amount, place: { row: line } });
    else if (date === null) statement.doubts.push(unreadable(line, 'date', row.date ?? ''));
    else {
      statement.rows.push({
        ...exportRow(line, date, description, amount),
        ...(row.transaction_id && { bank_id: row.transaction_id }),
        ...(row.check_number && { check_number: row.check_number }),
      });
    }
  }
  return { ...statement, rows: oldestFirst(statement.rows) };
}
