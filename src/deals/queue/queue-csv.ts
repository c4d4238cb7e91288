import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { amount, type CsvColumns, text, toCsv } from '../../books/workbook/csv.ts';
import type { Actor } from '../../identity/actor.ts';
import { AppError } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import { listBooks } from './list-books.ts';
import type { ListedBook, QueueFilter } from './schemas.ts';

const PAGE = 200;

const COLUMNS: CsvColumns<ListedBook> = {
  name: (book) => text(book.name),
  business: ({ figures }) => text(figures?.business),
  deal_status: (book) => book.deal_status,
  assignee: (book) => text(book.assignee?.name),
  broker: (book) => text(book.broker),
  amount_asked: (book) => amount(book.amount_asked),
  created_at: (book) => book.created_at,
  verdict: ({ figures }) => figures?.screening ?? '',
  condition: ({ figures }) => text(figures?.condition),
  open_questions: ({ figures }) => figures?.open_questions ?? '',
  currency: ({ figures }) => text(figures?.currency),
  true_revenue: ({ figures }) => amount(figures?.true_revenue),
  average_monthly_revenue: ({ figures }) => amount(figures?.average_monthly_revenue),
  monthly_revenue_low: ({ figures }) => amount(figures?.monthly_revenue_range?.low),
  monthly_revenue_high: ({ figures }) => amount(figures?.monthly_revenue_range?.high),
  average_daily_balance: ({ figures }) => amount(figures?.average_daily_balance),
  days_negative: ({ figures }) => figures?.days_negative ?? '',
  nsf_count: ({ figures }) => figures?.nsf_count ?? '',
  active_positions: ({ figures }) => (typeof figures?.true_revenue === 'number' ? figures.active_positions : ''),
  debt_to_income: ({ figures }) => figures?.debt_to_income ?? '',
  unreconciled: ({ figures }) => figures?.unreconciled ?? '',
  id: (book) => book.id,
};

/** Every Book that the filter finds, in its order. */
export async function queueCsv(platform: Platform, actor: Actor, filter: QueueFilter): Promise<string> {
  const books: ListedBook[] = [];
  let cursor: string | undefined;
  do {
    const page = await listBooks(platform, actor, { ...filter, cursor, limit: PAGE });
    if (page.catching_up) {
      throw new AppError(
        'conflict',
        'The figures are being computed again, so this list is incomplete. Try again soon.',
      );
    }
    books.push(...page.books);
    await yieldToOthers();
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
  return toCsv(COLUMNS, books);
}
