import { assetLinkSchema, linkTo } from '../../assets/assets.ts';
import { downloadResponse } from '../../assets/serving.ts';
import { loadBook } from '../../books/load-book.ts';
import { currentWorkbook, exportName } from '../../books/workbook/spreadsheet.ts';
import { transactionsCsv } from '../../books/workbook/transactions-csv.ts';
import { summariseDeal } from '../../deals/summary/summarise-deal.ts';
import { bookOf } from '../book-of.ts';
import { route } from '../route.ts';

export const bookExportRoutes = [
  route({
    name: 'books.export_workbook',
    method: 'GET',
    path: '/api/books/{id}/spreadsheet',
    summary: 'The address of the workbook: of the record, once the deal is decided',
    access: 'viewer',
    scope: 'books',
    reply: assetLinkSchema,
    audit: true,
    handle: async (call) => linkTo(await currentWorkbook(call.platform, await bookOf(call))),
  }),
  route({
    name: 'books.export_csv',
    method: 'GET',
    path: '/api/books/{id}/transactions.csv',
    summary: 'Every transaction, as CSV',
    access: 'viewer',
    scope: 'books',
    produces: 'text/csv',
    audit: true,
    async handle(call) {
      const book = await bookOf(call);
      return downloadResponse(exportName(book, 'csv'), transactionsCsv((await loadBook(call.platform, book)).data));
    },
  }),
  route({
    name: 'books.export_summary',
    method: 'GET',
    path: '/api/books/{id}/summary.pdf',
    summary: 'The deal on one page',
    access: 'viewer',
    scope: 'books',
    produces: 'application/pdf',
    audit: true,
    async handle(call) {
      const book = await bookOf(call);
      return downloadResponse(exportName(book, 'pdf'), await summariseDeal(call.platform, book));
    },
  }),
] as const;
