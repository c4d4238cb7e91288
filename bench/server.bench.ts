import { PDFDocument } from '@cantoo/pdf-lib';
import { generate } from '../tests/statements/support/generate.ts';
import { eventually } from '../tests/support/client.ts';
import { call, openChat, startModel } from '../tests/support/model.ts';
import { sample } from '../tests/support/samples.ts';
import { elapsedMs, type Measurement } from './measure.ts';
import { peakMegabytes, type Server, whileProbing, withServer } from './server/running-server.ts';

const CHATS = 100;
const TURNS_EACH = 3;

export default async function benchmark(): Promise<Measurement[]> {
  const model = await startModel();
  model.script('count', [call('run_command', { command: 'wc -c /tmp/context/book_data.json' }), 'Counted.']);
  return withServer(model.env, chatsAndReading).finally(model.close);
}

async function chatsAndReading(server: Server): Promise<Measurement[]> {
  const list = (): Promise<unknown> => server.api.get('/api/books?search=none');
  const book = await server.api.bookOf(sample().files);
  await (await openChat(server.api, { book_id: book })).say('count, so that the snapshot is ready');
  const chats = await whileProbing(list, () => runChats(server, book));
  const memory = peakMegabytes(server);
  const file = { name: 'long.pdf', bytes: await longStatement() };
  const pages = (await PDFDocument.load(file.bytes)).getPageCount();
  const both = await whileProbing(list, () => Promise.all([runChats(server, book), server.api.bookOf([file])]));
  const withReading = peakMegabytes(server);
  const reading = await whileProbing(list, async () => indexed(server, await server.api.bookOf([file])));
  return [
    {
      name: `${CHATS} chats at once: failed turns`,
      value: chats.result.failed + both.result[0].failed,
      unit: 'turns',
      atMost: 0,
    },
    { name: 'The server’s peak memory', value: memory, unit: 'MB', atMost: 1024 },
    { name: 'Throughput', value: chats.result.perSecond, unit: 'turns a second' },
    { name: 'API p95 meanwhile', value: chats.p95, unit: 'ms' },
    {
      name: `API p95 with a ${pages}-page PDF being read too`,
      value: both.p95,
      unit: 'ms',
    },
    { name: 'The server’s peak memory with it', value: withReading, unit: 'MB', atMost: 1024 },
    {
      name: 'The slowest API reply during that reading alone, as a share of it',
      value: reading.slowest / reading.ms,
      unit: '×',
      atMost: 0.2,
      detail: `${Math.round(reading.slowest)} of ${Math.round(reading.ms)} ms; p95 ${Math.round(reading.p95)} ms`,
    },
  ];
}

async function runChats({ api }: Server, book_id: string): Promise<{ failed: number; perSecond: number }> {
  let failed = 0;
  const converse = async (): Promise<void> => {
    const chat = await openChat(api, { book_id });
    for (let turn = 0; turn < TURNS_EACH; turn++) {
      const reply = await chat.say('count').catch(() => null);
      if (reply?.text !== 'Counted.' || !/\d+ \/tmp\/context/.test(JSON.stringify(reply.tools[0]?.output))) failed++;
    }
  };
  const ms = await elapsedMs(() => Promise.all(Array.from({ length: CHATS }, converse)));
  return { failed, perSecond: (CHATS * TURNS_EACH) / (ms / 1000) };
}

/** The list has a Book's figures once they are computed, which is the last part of reading it. */
async function indexed({ api }: Server, id: string): Promise<void> {
  const figures = async (): Promise<unknown> =>
    (await api.get('/api/books')).books.find((book: { id: string }) => book.id === id).figures;
  await eventually(figures, { timeoutMs: 600_000 });
}

/** Fifty months of one account, at about twenty pages each. */
function longStatement(): Promise<Uint8Array> {
  const traits = { months: 50, accounts: 1, checkGrid: 0, rowPitch: 1.5, wrap: 'below' } as const;
  return generate(1, { rows: 960, traits }).paper.toPdf();
}
