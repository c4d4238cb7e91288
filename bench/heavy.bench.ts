import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { PDFDocument } from '@cantoo/pdf-lib';
import { eventually } from '../tests/support/client.ts';
import { longExport, longScan } from '../tests/support/heavy-files.ts';
import { sample } from '../tests/support/samples.ts';
import { elapsedMs, type Measurement, median } from './measure.ts';
import { megabytesInUse, peakMegabytes, type Server, whileProbing, withServer } from './server/running-server.ts';

const MEGABYTE = 1024 * 1024;
const PATIENCE = { timeoutMs: 1_800_000 };

const PARTS: Record<string, (server: Server) => Promise<Measurement[]>> = {
  scans: besideScans,
  uploads: fourUploads,
  large: (server) => largeBook(server, 100_000, 800),
  huge: (server) => largeBook(server, 490_000, 2048),
};

/** Each part has a server of its own. BENCH_PARTS picks some, as in `scans,uploads`. */
export default async function benchmark(): Promise<Measurement[]> {
  const measurements: Measurement[] = [];
  for (const [name, part] of Object.entries(PARTS)) {
    if (process.env.BENCH_PARTS?.split(',').includes(name) ?? true) measurements.push(...(await withServer({}, part)));
  }
  return measurements;
}

async function besideScans({ api }: Server): Promise<Measurement[]> {
  const scan = { name: 'scan.pdf', bytes: await longScan(60) };
  const smallBookMs = async (): Promise<number> => {
    const times: number[] = [];
    for (let round = 0; round < 7; round++) times.push(await elapsedMs(() => api.bookOf(sample().files)));
    return median(times);
  };
  await smallBookMs();
  const idle = await smallBookMs();

  const books: string[] = [];
  for (const name of ['One scan', 'Another']) {
    books.push(`/api/books/${(await api.post('/api/books', { name })).id}`);
    await api.upload(`${books.at(-1)}/documents`, [scan]);
  }
  const pagesDone = (): Promise<number[]> =>
    Promise.all(books.map(async (book) => (await api.get(book)).documents[0].progress?.done ?? 0));
  await eventually(async () => (await pagesDone()).some((done) => done >= 6), PATIENCE);
  const busy = await smallBookMs();
  if ((await api.get(books[0])).status !== 'processing') throw new Error('A scan ended before the small Books did');
  const detail = `${Math.round(busy)} and ${Math.round(idle)} ms`;
  return [
    {
      name: 'A small Book beside two 60-page scans, against its idle time',
      value: busy / idle,
      unit: '×',
      atMost: 10,
      detail,
    },
  ];
}

async function fourUploads(server: Server): Promise<Measurement[]> {
  const { api } = server;
  await api.bookOf(sample().files);
  const file = { name: 'large.pdf', bytes: await withAttachment(150 * MEGABYTE) };
  const books = await Promise.all([1, 2, 3, 4].map(() => api.post('/api/books', { name: 'Large' })));
  const before = megabytesInUse(server);
  await Promise.all(books.map(({ id }) => api.upload(`/api/books/${id}/documents`, [file])));
  const stored = peakMegabytes(server) - before;
  for (const { id } of books) await untilRead(server, id);
  const detail = `${Math.round(stored)} MB until the last was stored`;
  return [
    {
      name: 'Memory added by four 150 MB PDFs sent at once, and read',
      value: peakMegabytes(server) - before,
      unit: 'MB',
      atMost: 300,
      detail,
    },
  ];
}

/** A real statement, made large by bytes that do not compress, as a scan's pictures are. */
async function withAttachment(size: number): Promise<Uint8Array> {
  const document = await PDFDocument.load(await readFile(sample().files[0]), { updateMetadata: false });
  document.context.register(document.context.stream(randomBytes(size)));
  return document.save();
}

async function untilRead({ api }: Server, id: string): Promise<void> {
  while ((await api.get(`/api/books/${id}`)).status !== 'ready') await sleep(200);
  const [{ status, message }] = (await api.get(`/api/books/${id}`)).documents;
  if (status !== 'read') throw new Error(`A file was not read: ${message}`);
}

async function largeBook(server: Server, rows: number, mostMegabytes: number): Promise<Measurement[]> {
  const { api } = server;
  const file = { name: 'long.csv', bytes: longExport(rows) };
  const { id } = await api.post('/api/books', {});
  const book = `/api/books/${id}`;
  const download = async (path: string): Promise<void> => {
    const { ok, status, body } = await api.send('GET', path);
    if (!ok) throw new Error(`${path} answered ${status}`);
    await body.pipeTo(new WritableStream());
  };
  const steps = {
    read: () => api.upload(`${book}/documents`, [file]).then(() => untilRead(server, id)),
    data: () => download(`${book}/data`),
    workbook: async () => download((await api.get(`${book}/spreadsheet`)).url),
    CSV: () => download(`${book}/transactions.csv`),
  };
  const [peaks, waits]: [string[], string[]] = [[], []];
  let slowest = 0;
  for (const [name, step] of Object.entries(steps)) {
    const probed = await whileProbing(
      () => Promise.all([api.get('/api/health'), api.get(book), api.get('/api/books')]),
      step,
    );
    peaks.push(`${name} ${Math.round(peakMegabytes(server))} MB after ${Math.round(probed.ms / 1000)} s`);
    waits.push(`${name} ${Math.round(probed.slowest)}`);
    slowest = Math.max(slowest, probed.slowest);
  }
  const name = `${rows.toLocaleString('en-US')} rows read, served and exported`;
  return [
    {
      name: `${name}: peak memory`,
      value: peakMegabytes(server),
      unit: 'MB',
      atMost: mostMegabytes,
      detail: peaks.join(', '),
    },
    { name: `${name}: the slowest API reply`, value: slowest, unit: 'ms', atMost: 1000, detail: waits.join(', ') },
  ];
}
