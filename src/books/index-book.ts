import type { Platform } from '../platform/platform.ts';
import type { BookData } from '../underwriting/book-data.ts';
import { merchantKeys } from '../underwriting/merchant-keys.ts';
import { findBook } from './book-row.ts';
import { loadBook, policyVersion } from './load-book.ts';
import type { KeyFigures } from './schemas.ts';
import { replaceTerms } from './search-terms.ts';
import type { BookRow } from './tables.ts';

/** Stores what the list shows of a Book and what finds it, so that neither needs the Book's data. */
export async function indexBook(platform: Platform, { organisation_id, id }: BookRow): Promise<KeyFigures | null> {
  const book = await findBook(platform.db, organisation_id, id);
  if (!book) return null;
  const { data, policy } = await loadBook(platform, book);
  const figures = keyFiguresOf(data);
  await platform.transaction(async (trx) => {
    const current = await trx
      .updateTable('books')
      .set({ key_figures: JSON.stringify(figures), indexed_version: indexedVersion(book, policyVersion(policy)) })
      .where('id', '=', id)
      .where('revision', '=', book.revision)
      .returningAll()
      .executeTakeFirst();
    if (current) await replaceTerms(trx, current, [current.name, ...namesIn(data)], merchantKeys(data.parsed));
  });
  return figures;
}

export function indexedVersion({ revision }: Pick<BookRow, 'revision'>, ofPolicy: string): string {
  return `${revision}-${ofPolicy}`;
}

function namesIn({ parsed: { business, owners, accounts } }: BookData): string[] {
  const names = [business.name, business.dba, ...owners.map(({ name }) => name), ...accounts.map(({ last4 }) => last4)];
  return names.filter((name) => name !== null);
}

export function keyFiguresOf({ parsed, analytics }: BookData): KeyFigures {
  const { true_revenue, average_daily_balance, days_negative, nsf_count, debt_to_income, unreconciled } = analytics;
  const doubted = parsed.documents.filter(
    ({ status, excluded }) => !excluded && (status === 'needs_review' || status === 'failed'),
  );
  return {
    business: parsed.business.name,
    currency: analytics.basis.currency,
    true_revenue,
    average_daily_balance,
    days_negative,
    nsf_count,
    debt_to_income,
    unreconciled,
    average_monthly_revenue: analytics.monthly_average.true_revenue,
    active_positions: analytics.debt.active_positions,
    screening: analytics.screening.result,
    documents_to_review: doubted.length,
    documents_at_risk: parsed.tampering.filter(({ risk }) => risk === 'medium' || risk === 'high').length,
  };
}
