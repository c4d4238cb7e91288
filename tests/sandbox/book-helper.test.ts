import { afterAll, beforeAll, expect, it } from 'vitest';
import { rowMetricSchema } from '../../src/underwriting/book-data.ts';
import { reportCsv } from '../forms/report-printer.ts';
import { sample } from '../support/samples.ts';
import { startTestServer } from '../support/server.ts';
import { PROFIT_AND_LOSS } from '../verification/submission.ts';
import { ORDINARY } from './support/fixture.ts';

let [server, sandbox] = [];
beforeAll(async () => {
  server = await startTestServer();
  // The key's first use makes the organisation.
  await server.api.get('/api/books');
  const { id: organisationId } = await server.platform.db.selectFrom('organisations').select('id').executeTakeFirst();
  ({ sandbox } = await server.sandboxes.acquire({ chatId: 'chat', organisationId, network: ORDINARY }));
});
afterAll(() => server.close());

async function printedWithBook(bookId, code) {
  const data = await server.api.get(`/api/books/${bookId}/data`);
  await sandbox.writeFile('/tmp/context/book_data.json', JSON.stringify(data));
  const python = `import json\nfrom underwright import load_book, money_axis\nbook = load_book()\n${code}`;
  const { stdout, stderr } = await sandbox.run({ python, timeoutSeconds: 100 });
  expect(stderr.text).toBe('');
  return { data, printed: JSON.parse(stdout.text) };
}

const TABLES =
  'transactions accounts statements positions returned_items months daily_balances counterparties documents red_flags tampering_signals financials report_lines cross_checks';

it("reproduces a Book's figures to the cent from its DataFrames", async () => {
  const { data, printed } = await printedWithBook(
    await server.api.bookOf(sample().files),
    `import matplotlib.pyplot as plt
revenue = book.rows_in("true_revenue").groupby("month")["cents"].sum()
rows = book.transactions
axes = plt.gca(); money_axis(axes)
print(json.dumps({
  "months": revenue.to_dict(),
  "deposits": int(rows[rows.in_headline & (rows.cents > 0)].cents.sum()),
  "first": rows.date.min().strftime("%Y-%m-%d"),
  "filled": [len(getattr(book, name)) > 0 for name in ("accounts", "statements", "months", "daily_balances", "counterparties")],
  "labels": [axes.yaxis.get_major_formatter()(value, 0) for value in (12500, -0.5, 0)],
}))`,
  );
  const cents = (amount) => Math.round(amount * 100);
  expect(data.analytics.true_revenue).toBeGreaterThan(0);
  expect(printed).toEqual({
    months: Object.fromEntries(data.analytics.months.map((month) => [month.month, cents(month.true_revenue)])),
    deposits: cents(data.analytics.total_deposits),
    first: data.parsed.transactions[0].date,
    filled: Array(5).fill(true),
    labels: ['$12,500', '-$0.50', '$0'],
  });
});

it('prints every column and every cent, and keeps red flags short', async () => {
  const { data, printed } = await printedWithBook(
    await server.api.bookOf(sample().files),
    `import pandas as pd
print(json.dumps({
  "months": str(book.months),
  "numbers": str(pd.DataFrame([12345678901.23, 0.1 + 0.2, 0.1523, -7, 0, 2e-9, None])[0]).split()[1:14:2],
  "paths": list(book.documents.path),
  "flags": book.red_flags[["transaction_count", "first_transaction_ids"]].values.tolist(),
}))`,
  );
  const { months, red_flags } = data.analytics;
  expect(printed.months).toContain(months[0].average_daily_balance.toFixed(2));
  expect(printed.months.split('\n')).toHaveLength(months.length + 1);
  expect(printed.numbers).toEqual(['12345678901.23', '0.30', '0.1523', '-7.00', '0.00', '2e-09', 'NaN']);
  expect(printed.paths).toEqual(data.parsed.documents.map(({ name }) => `/tmp/documents/${name}`));
  expect(red_flags).not.toEqual([]);
  expect(printed.flags).toEqual(red_flags.map(({ transaction_ids: ids }) => [ids.length, ids.slice(0, 3)]));
});

it('has financial reports by period and by line', async () => {
  const { printed } = await printedWithBook(
    await server.api.bookOf([{ name: 'P&L.csv', bytes: reportCsv(PROFIT_AND_LOSS) }]),
    `months = book.financials[~book.financials.headline]
print(json.dumps([months.period_end.dt.month.tolist(), float(months.revenue.sum()), months.gross_margin.tolist(),
  book.report_lines.query("label == 'Wages' and column == 'Total'").amount.item()]))`,
  );
  expect(printed).toEqual([[11, 12, 1], 300_000, [0.7, 0.7, 0.7], 165_000]);
});

it('gives empty tables for an empty Book, and refuses a metric that rests on no rows', async () => {
  const { id } = await server.api.post('/api/books', { name: 'Empty' });
  const { printed } = await printedWithBook(
    id,
    `sizes = [len(getattr(book, name)) for name in "${TABLES}".split()] + [sum(len(book.rows_in(name).amount) for name in ${JSON.stringify(rowMetricSchema.options)})]
try: book.rows_in("average_daily_balance")
except ValueError: print(json.dumps(sizes))`,
  );
  expect(printed).toEqual(Array(15).fill(0));
});
