import { insertBook } from '../src/books/books.ts';
import { newRow } from '../src/platform/database/new-row.ts';
import { statement } from '../tests/connectors/support/statement.ts';
import { eventually } from '../tests/support/client.ts';
import { startTestServer } from '../tests/support/server.ts';
import { type Measurement, sideBySide } from './measure.ts';

type Server = Awaited<ReturnType<typeof startTestServer>>;

const TRADES = ['Trucking', 'Dental', 'Bakery', 'Roofing', 'Salon'];
const STATUSES = ['new', 'in_review', 'declined', 'declined', 'approved', 'funded', 'withdrawn'] as const;

/** Each fills a page at either size, but for the search for one name. */
const QUERIES = {
  Listing: '',
  'Search for a common word': 'search=truck',
  'Search for one name': 'search=bakery+n777',
  'Open deals': 'deal_status=open',
  'One assignee’s open deals': 'assignee=me&deal_status=open',
  'One broker’s deals': 'broker=Broker+3',
  'Passing deals with open questions': 'verdict=pass&questions=open',
  'Sorted by revenue': 'sort=revenue',
  'Open deals by amount asked': 'deal_status=open&sort=amount_asked',
  'One broker’s deals by revenue': 'broker=Broker+3&sort=revenue',
  'Passing deals by questions': 'verdict=pass&sort=open_questions',
  'A common word by revenue': 'search=truck&sort=revenue',
};

export default async function benchmark(): Promise<Measurement[]> {
  const [small, large] = [await serverWithBooks(1000), await serverWithBooks(10_000)];
  const measurements: Measurement[] = [];
  try {
    const paths = Object.entries(QUERIES).map(([name, query]) => [name, `/api/books?${query}`] as const);
    for (const [name, path] of [...paths, ['Views and brokers', '/api/queue']]) {
      const ms = await sideBySide(100, { small: () => small.api.get(path), large: () => large.api.get(path) });
      measurements.push({
        name: `${name} at 10,000 Books against 1,000`,
        value: ms.large / ms.small,
        unit: '×',
        atMost: 2,
        detail: `${ms.large.toFixed(1)} and ${ms.small.toFixed(1)} ms`,
      });
    }
  } finally {
    await Promise.all([small.close(), large.close()]);
  }
  return measurements;
}

/** Each Book has a document and stored figures, varied from those of one that was really read. */
async function serverWithBooks(count: number): Promise<Server> {
  const server = await startTestServer();
  const { db } = server.platform;
  await server.api.bookOf([statement()]);
  const indexed = db.selectFrom('books').selectAll().where('key_figures', 'is not', null);
  const model = await eventually(() => indexed.executeTakeFirst());
  const document = await db.selectFrom('documents').selectAll().executeTakeFirstOrThrow();
  const { organisation_id, revision, indexed_version } = model;

  await server.platform.transaction(async (trx) => {
    for (let index = 0; index < count; index++) {
      const { id } = await insertBook(trx, organisation_id, `N${index} ${TRADES[index % TRADES.length]} LLC`);
      const figures = {
        ...JSON.parse(model.key_figures),
        average_monthly_revenue: (index * 7919) % 20_000_000,
        amount_requested: (index * 104_729) % 25_000_000,
        screening: index % 3 === 0 ? 'pass' : 'fail',
        open_questions: index % 4,
      };
      await trx
        .updateTable('books')
        .set({
          revision,
          indexed_version,
          key_figures: JSON.stringify(figures),
          deal_status: STATUSES[index % STATUSES.length],
          broker: `Broker ${index % 11}`,
          assignee_id: index % 4 === 0 ? 'headless' : null,
        })
        .where('id', '=', id)
        .execute();
      await trx
        .insertInto('documents')
        .values({ ...document, ...newRow('doc', organisation_id), book_id: id })
        .execute();
    }
  });
  await eventually(async () => !(await server.api.get('/api/books?sort=revenue&limit=1')).catching_up, {
    timeoutMs: 600_000,
  });
  return server;
}
