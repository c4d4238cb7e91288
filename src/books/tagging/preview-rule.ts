import { z } from 'zod';
import type { Platform } from '../../platform/platform.ts';
import { type Transaction, transactionSchema } from '../../underwriting/book-data.ts';
import type { SavedRule } from '../../underwriting/policy.ts';
import { normalise } from '../../underwriting/rulebook/words.ts';
import { ruleMatcher } from '../../underwriting/tagging/evidence/saved-rules.ts';
import { loadBook } from '../load-book.ts';

const BOOKS_SEARCHED = 10;
const EXAMPLES = 8;

export const rulePreviewSchema = z.object({
  books_searched: z.int().describe(`The ${BOOKS_SEARCHED} that changed last, at most`),
  match_count: z.int(),
  retag_count: z.int().describe('Matching rows that have another tag now'),
  examples: z.array(
    transactionSchema
      .pick({ id: true, date: true, description: true, amount: true, tag: true })
      .extend({ book_name: z.string(), currency: z.string() }),
  ),
});

/** The rows that a rule matches in the latest Books. Those that it would retag come first. */
export async function previewRule(
  platform: Platform,
  organisationId: string,
  rule: SavedRule,
): Promise<z.infer<typeof rulePreviewSchema>> {
  const own = platform.db.selectFrom('books').selectAll().where('organisation_id', '=', organisationId);
  const books = await own.orderBy('updated_at', 'desc').limit(BOOKS_SEARCHED).execute();
  const found = [];
  for (const book of books) {
    const { transactions, accounts } = (await loadBook(platform, book)).data.parsed;
    for (const { id, account_id, date, description, amount, tag } of transactions.filter(matcherOf(rule))) {
      const currency = accounts.find((account) => account.id === account_id)?.currency ?? 'USD';
      found.push({ id, date, description, amount, tag, book_name: book.name, currency });
    }
  }
  const retagged = found.filter(({ tag }) => tag !== rule.tag);
  const examples = [...retagged, ...found.filter(({ tag }) => tag === rule.tag)].slice(0, EXAMPLES);
  return { books_searched: books.length, match_count: found.length, retag_count: retagged.length, examples };
}

function matcherOf(rule: SavedRule): (row: Transaction) => boolean {
  const matches = ruleMatcher(rule);
  return ({ amount, counterparty, description }) =>
    matches(amount, normalise(description), normalise(counterparty ?? ''));
}
