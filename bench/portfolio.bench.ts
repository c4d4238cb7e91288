import { insertBook } from '../src/books/books.ts';
import { viewPortfolio } from '../src/deals/portfolio/portfolio.ts';
import { followDeal } from '../src/deals/record-keeping.ts';
import { newRow } from '../src/platform/database/new-row.ts';
import { startTestServer } from '../tests/support/server.ts';
import { type Measurement, sideBySide } from './measure.ts';

const STATUSES = ['declined', 'declined', 'approved', 'funded'] as const;

export default async function benchmark(): Promise<Measurement[]> {
  const [small, large] = [await serverWithDeals(1000), await serverWithDeals(10_000)];
  try {
    const ms = await sideBySide(200, {
      small: () => small.api.get('/api/portfolio'),
      large: () => large.api.get('/api/portfolio'),
    });
    const detail = `${ms.large.toFixed(1)} and ${ms.small.toFixed(1)} ms`;
    return [
      {
        name: 'The Portfolio at 10,000 decided Books against 1,000',
        value: ms.large / ms.small,
        unit: '×',
        atMost: 2,
        detail,
      },
    ];
  } finally {
    await Promise.all([small.close(), large.close()]);
  }
}

/** Over three years. Brokers and trades grow with the Books, as they would. The Portfolio never opens a snapshot. */
async function serverWithDeals(count: number): ReturnType<typeof startTestServer> {
  const server = await startTestServer();
  // A connection left idle while this fills the database would be found closed at its next use.
  const session = await server.api.send('GET', '/api/session', undefined, { headers: { connection: 'close' } });
  const { organisation } = (await session.json()) as { organisation: { id: string } };
  await server.platform.transaction(async (trx) => {
    for (let index = 0; index < count; index++) {
      const { id } = await insertBook(trx, organisation.id, `N${index}`);
      const deal_status = STATUSES[index % STATUSES.length] ?? 'declined';
      const created_at = new Date(Date.UTC(2023, index % 36, 10)).toISOString();
      const broker = `Broker ${index % (count / 20)}`;
      await trx.updateTable('books').set({ deal_status, broker, created_at }).where('id', '=', id).execute();
      await trx
        .insertInto('decisions')
        .values({
          ...newRow('decision', organisation.id),
          created_at,
          book_id: id,
          position: 1,
          deal_status,
          decline_reasons: '[]',
          exceptions: '[]',
          notes: '',
          program: `Program ${index % 5}`,
          trade: `Trade ${index % (count / 10)}`,
          snapshot_id: '',
          product_version: '',
          at_upgrade: 0,
        })
        .execute();
      await followDeal(trx, organisation.id, id);
    }
  });
  const { total } = await viewPortfolio(server.platform.db, organisation.id);
  if (total.decided !== count) throw new Error(`The Portfolio counts ${total.decided} of ${count} deals`);
  return server;
}
