import type { z } from 'zod';
import { type Asset, getAsset, grantAsset } from '../../assets/assets.ts';
import { type BookRow, getBook } from '../../books/book-row.ts';
import { viewBook } from '../../books/books.ts';
import { loadBook } from '../../books/load-book.ts';
import { bookViewSchema } from '../../books/schemas.ts';
import { standingBook } from '../../books/snapshots.ts';
import { currentWorkbook, storeWorkbook } from '../../books/workbook/spreadsheet.ts';
import { auditView } from '../../identity/audit.ts';
import type { Db } from '../../platform/database/tables.ts';
import { AppError } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import { DAY } from '../../platform/time.ts';
import { type BookData, bookDataSchema } from '../../underwriting/book-data.ts';
import type { EmbedRow } from '../tables.ts';
import { enterEmbed } from './embeds.ts';

const ENDED = 'This link has expired or been revoked. Ask for a new one.';

export const embeddedBookSchema = bookViewSchema.pick({ name: true, status: true, revision: true }).extend({
  data: bookDataSchema.describe(
    'Without applications, tax returns, credit reports, financial reports, emails, research, or any other Book’s name',
  ),
});

export async function embeddedBook(platform: Platform, token: string): Promise<z.infer<typeof embeddedBookSchema>> {
  const book = await bookBehind(platform.db, token, 'embeds.view');
  const { name, status, revision } = await viewBook(platform, book);
  const { parsed, analytics } = forOutsiders((await loadBook(platform, book)).data);
  const unshown = {
    applications: [],
    tax_returns: [],
    credit_reports: [],
    emails: [],
    web_research: null,
    corrections: [],
  };
  return {
    name,
    status,
    revision,
    data: { parsed: { ...parsed, ...unshown }, analytics },
  };
}

/** An address of the workbook that ends with the token. */
export async function embeddedWorkbook(platform: Platform, token: string): Promise<Asset> {
  const workbook = await workbookToShow(platform, await bookBehind(platform.db, token, 'embeds.view_workbook'));
  return platform.transaction(async (trx) => {
    // It may have been revoked while the workbook was being built.
    const embed = await liveEmbed(trx, token);
    return grantAsset(trx, workbook, embed.id, embed.expires_at);
  });
}

async function liveEmbed(db: Db, token: string): Promise<EmbedRow> {
  const embed = await enterEmbed(db, token);
  if (!embed) throw new AppError('not_found', ENDED);
  return embed;
}

async function bookBehind(db: Db, token: string, action: string): Promise<BookRow> {
  const { id, organisation_id: organisationId, book_id } = await liveEmbed(db, token);
  await auditView(db, { id, name: 'Someone with an embed', organisationId, keyId: null }, { action, target: book_id });
  return getBook(db, organisationId, book_id);
}

/** Without the borrower's own accounts. That the merchant has applied before is still said, but not where. */
function forOutsiders({ parsed, analytics }: BookData): BookData {
  const message = 'Another Book seems to be of the same merchant.';
  const red_flags = analytics.red_flags.map((flag) =>
    flag.book_ids.length > 0 ? { ...flag, message, book_ids: [] } : flag,
  );
  return {
    parsed: { ...parsed, earlier_submissions: [], financial_reports: [] },
    analytics: { ...analytics, red_flags, financial_ratios: [] },
  };
}

/** The Book's own workbook, unless that names other Books or holds financial reports. */
async function workbookToShow(platform: Platform, book: BookRow): Promise<Asset> {
  const { data, version } = await standingBook(platform, book);
  if (data.parsed.earlier_submissions.length + data.parsed.financial_reports.length === 0)
    return currentWorkbook(platform, book);
  const cacheKey = `embed:workbook:${book.id}:${version}`;
  const built = await platform.cache.get(cacheKey);
  if (built) return getAsset(platform.db, built);
  const workbook = await storeWorkbook(platform, book, forOutsiders(data));
  await platform.cache.set(cacheKey, workbook.id, 30 * DAY);
  return workbook;
}
