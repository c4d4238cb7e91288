import { z } from 'zod';
import { addDocuments } from '../../books/add-documents.ts';
import { type BookRow, getBook } from '../../books/book-row.ts';
import { viewBook } from '../../books/books.ts';
import { loadBook } from '../../books/load-book.ts';
import { listBooks } from '../../deals/queue/list-books.ts';
import { bookPageSchema, bookQuerySchema } from '../../deals/queue/schemas.ts';
import type { NamedBytes } from '../../documents/facts/facts.ts';
import { inCurrencyUnits } from '../../ledger/currency-units.ts';
import { AppError } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import { nameSchema } from '../../platform/text.ts';
import { analyticsSchema, type BookData, bookDataSchema } from '../../underwriting/book-data.ts';
import { createBookOfFiles } from '../book-of-files.ts';
import { DEAL_TOOLS } from './deal-tools.ts';
import { queryTransactions, transactionPageSchema, transactionQuerySchema } from './query-transactions.ts';
import { bookId, type Caller, readBook, tool } from './tool.ts';

const filesSchema = z
  .array(z.object({ name: nameSchema.describe('With its extension'), content_base64: z.string().min(1) }))
  .min(1)
  .describe('Statements, tax returns, credit reports or a ZIP of them: about 6 MB in one call');

/** Left out unless asked for: they are long. */
const LONG_SECTIONS = ['daily_balances', 'counterparties', 'statements'] as const;

export const MCP_TOOLS = [
  tool({
    name: 'list_books',
    description: 'Lists Books, newest first, with their status and key figures. A Book holds one borrower’s documents.',
    input: bookQuerySchema,
    run: async (query, { platform, actor }) => inCurrencyUnits(bookPageSchema, await listBooks(platform, actor, query)),
  }),
  tool({
    name: 'get_analytics',
    description:
      'A Book’s metrics, months, debts, red flags and screening, with its business, accounts and documents. Amounts are in currency units; null means unknown, not zero.',
    input: bookId.extend({ include: z.array(z.enum(LONG_SECTIONS)).default([]).describe('Long sections to add') }),
    async run({ book_id, include }, caller) {
      const { parsed, analytics } = inCurrencyUnits(bookDataSchema, await settledData(caller, book_id));
      const unwanted = new Set<string>(LONG_SECTIONS.filter((section) => !include.includes(section)));
      const sections = analyticsSchema.keyof().options.filter((key) => !unwanted.has(key));
      const { business, accounts, positions, documents, tampering } = parsed;
      const shown = Object.fromEntries(sections.map((key) => [key, analytics[key]]));
      return { book_id, business, analytics: shown, accounts, positions, documents, tampering };
    },
  }),
  tool({
    name: 'query_transactions',
    description:
      'Finds a Book’s transactions, oldest first. Use its count and totals, which cover every match, instead of adding up a page.',
    input: bookId.extend(transactionQuerySchema.shape),
    async run({ book_id, ...query }, caller) {
      const { parsed } = await settledData(caller, book_id);
      return { book_id, ...inCurrencyUnits(transactionPageSchema, queryTransactions(parsed, query)) };
    },
  }),
  tool({
    name: 'create_book',
    description: 'Makes a Book of files. They are read in the background; get_analytics says when they are not yet.',
    input: z.object({ name: nameSchema, files: filesSchema }),
    writes: true,
    run: async ({ name, files }, { platform, actor }) =>
      receipt(platform, await createBookOfFiles(platform, actor.organisationId, name, files.map(decode))),
  }),
  tool({
    name: 'add_documents',
    description: 'Adds files to a Book. One that it already has is passed over.',
    input: bookId.extend({ files: filesSchema }),
    writes: true,
    async run({ book_id, files }, { platform, actor }) {
      const book = await getBook(platform.db, actor.organisationId, book_id);
      await addDocuments(platform, book, files.map(decode));
      return receipt(platform, book);
    },
  }),
  ...DEAL_TOOLS,
];

async function settledData(caller: Caller, id: string): Promise<BookData> {
  return (await loadBook(caller.platform, await readBook(caller, id))).data;
}

async function receipt(platform: Platform, book: BookRow): Promise<Record<string, unknown>> {
  const { id, name, status, documents } = await viewBook(platform, book);
  return { book_id: id, name, status, documents: documents.map((document) => document.name) };
}

function decode({ name, content_base64 }: z.infer<typeof filesSchema>[number]): NamedBytes {
  const text = content_base64.replace(/^data:[^,]{0,200},/, '');
  // Node would skip what is not base64, and store a damaged file.
  if (/[^\w+/=\s-]/.test(text)) throw new AppError('invalid_input', `The content of ${name} is not base64.`);
  return { name, bytes: Buffer.from(text, 'base64') };
}
