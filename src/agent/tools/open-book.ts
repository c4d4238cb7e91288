import { z } from 'zod';
import { getBook } from '../../books/book-row.ts';
import { audit } from '../../identity/audit.ts';
import { DICTIONARY_PATH } from '../context/book-files.ts';
import { placeFiles } from '../context/place-files.ts';
import { BOOKS_FOLDER, MOST_OPEN_BOOKS, markOpened } from '../portfolio/opened-books.ts';
import { PORTFOLIO_PATH } from '../portfolio/sync.ts';
import { COUNTERPARTIES_A_BOOK, PORTFOLIO_COLUMNS } from '../portfolio/tables.ts';
import { defineTool } from './tool.ts';

const GUIDANCE = `# The portfolio
${PORTFOLIO_PATH} is a read-only SQLite file of all the organisation's Books, fresh at each turn. A Book is one \
borrower's application.
\`\`\`python
import sqlite3, pandas as pd
db = sqlite3.connect("${PORTFOLIO_PATH}")
print(pd.read_sql("select broker, count(*) decided, avg(deal_status <> 'declined') approval_rate from books \
where deal_status in ('approved', 'funded', 'declined') group by 1", db))
print(pd.read_sql("select b.id, b.name, lender, total_paid from positions join books b on b.id = book_id", db).head(20))
\`\`\`
${Object.entries(PORTFOLIO_COLUMNS)
  .map(([name, columns]) => `${name}: ${columns.join(' ').replaceAll(' real', '')}`)
  .join('\n')}
- Money is in currency units, rates are ratios, and null is unknown. ${DICTIONARY_PATH} explains the fields.
- Books cover different spans, so compare average_monthly_revenue and not totals. books has the live figures, and \
decisions has them as they stood. counterparties has each Book's ${COUNTERPARTIES_A_BOOK} largest. An open offer lapses after expires_on.
- To find like deals, rank by industry, revenue, holdback and days_negative, and give each one's deal_status and outcome.
- Give the count behind each rate, and say when it is too small to mean much. Link a Book as [name](/books/ID).`;

export const openBook = defineTool({
  name: 'open_book',
  label: 'Open Book',
  look: { icon: 'folder' },
  description: `Writes one Book’s book_data.json, deal.json and documents/ to ${BOOKS_FOLDER}/{book_id}/. The last ${MOST_OPEN_BOOKS} opened stay there, up to date.`,
  guidance: GUIDANCE,
  input: z.object({ book_id: z.string().max(100) }),
  usesSandbox: true,
  offered: ({ chat }) => chat.portfolio === 1,
  async run({ book_id }, context) {
    const { platform, chat, sender } = context;
    const book = await getBook(platform.db, chat.organisation_id, book_id);
    await audit(platform.db, sender, { action: 'portfolio.open_book', target: book.id, detail: { chat_id: chat.id } });
    await markOpened(platform.db, chat, book);
    await placeFiles(context, await context.sandbox());
    const path = `${BOOKS_FOLDER}/${book.id}/book_data.json`;
    return {
      output: { name: book.name, path },
      text: `Opened ${JSON.stringify(book.name)}. In Python: from underwright import load_book; print(load_book("${path}").summary())`,
    };
  },
});
