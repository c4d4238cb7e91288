import { mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packagePath } from '../src/platform/package-path.ts';
import { generate } from '../tests/statements/support/generate.ts';
import { type Measurement, sideBySide } from './measure.ts';
import { analyzeFile } from './reader/analyze.ts';
import { pdfplumberMs, pdftotext, run } from './reader/peers.ts';

/** Each gives another layout. */
const SEEDS = [1, 2, 4, 5];
const GIGABYTE_IN_KB = 1_000_000;

export default async function benchmark(): Promise<Measurement[]> {
  const folder = await mkdtemp(join(tmpdir(), 'underwright-bench-'));
  try {
    return [...(await againstPeers(folder)), ...(await fromCold(folder)), ...(await atScale(folder))];
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** One account's statements in one file. */
async function writeStatements(folder: string, seed: number, months: number, rows: number): Promise<string> {
  const traits = { months, accounts: 1, checkGrid: 0, rowPitch: 1.5, wrap: 'below' } as const;
  const path = join(folder, `${seed}-${months}-${rows}.pdf`);
  await writeFile(path, await generate(seed, { rows, traits }).paper.toPdf());
  return path;
}

async function againstPeers(folder: string): Promise<Measurement[]> {
  const samples = packagePath('samples/restaurant');
  const paths = (await readdir(samples)).filter((name) => name.endsWith('.pdf')).map((name) => join(samples, name));
  for (const seed of SEEDS) paths.push(await writeStatements(folder, seed, 6, 220));

  let pages = 0;
  const analyzeAll = async (): Promise<void> => {
    pages = 0;
    for (const path of paths) pages += await analyzeFile(path);
  };
  // Once unmeasured, as a server has long since loaded and compiled its reader.
  await analyzeAll();
  const times = await sideBySide(5, { ours: analyzeAll, pdftotext: () => pdftotext(paths) });
  const plumber = await pdfplumberMs(paths);
  const rate = (ms: number): string => `${Math.round((1000 * pages) / ms)} pages/s`;
  return [
    {
      name: 'whole analysis against the words from pdfplumber',
      value: plumber / times.ours,
      unit: 'times as fast',
      atLeast: 5,
      detail: `${rate(times.ours)} against ${rate(plumber)}, on ${pages} pages`,
    },
    {
      name: 'whole analysis against pdftotext -bbox',
      value: times.ours / times.pdftotext,
      unit: 'times as long',
      atMost: 2,
      detail: `${rate(times.ours)} against ${rate(times.pdftotext)}`,
    },
  ];
}

/** `analyze` as a new process, which must first load and compile the reader. */
async function fromCold(folder: string): Promise<Measurement[]> {
  const samples = packagePath('samples/restaurant');
  const one = join(samples, (await readdir(samples)).find((name) => name.endsWith('.pdf')) ?? '');
  const many = await writeStatements(folder, 1, 24, 220);
  const analyze = (path: string): Promise<unknown> =>
    run(process.execPath, [packagePath('dist/cli/main.js'), 'analyze', path, '--json'], { maxBuffer: Infinity });
  const times = await sideBySide(5, {
    one: () => analyze(one),
    node: () => run(process.execPath, ['-e', '0']),
    many: () => analyze(many),
    pdftotext: () => pdftotext([many]),
  });
  const against = (name: string, ours: number, theirs: number): Measurement => ({
    name,
    value: ours / theirs,
    unit: 'times as long',
    atMost: 6,
    detail: `${Math.round(ours)} ms against ${Math.round(theirs)}`,
  });
  return [
    against('a cold analyze of two years in one PDF against pdftotext -bbox', times.many, times.pdftotext),
    against('a cold analyze of one statement against node -e 0', times.one, times.node),
  ];
}

async function atScale(folder: string): Promise<Measurement[]> {
  const [short, long] = [await writeStatements(folder, 1, 5, 960), await writeStatements(folder, 1, 50, 960)];
  const pages = { short: 0, long: 0 };
  const times = await sideBySide(3, {
    short: async () => {
      pages.short = await analyzeFile(short);
    },
    long: async () => {
      pages.long = await analyzeFile(long);
    },
  });
  const script = packagePath('bench/reader/peak-memory.ts');
  const peak = Number((await run(process.execPath, ['--import', 'tsx', script, long])).stdout);
  return [
    {
      name: 'ten times the pages',
      value: (10 * (times.long / pages.long)) / (times.short / pages.short),
      unit: 'times as long',
      atMost: 12,
      detail: `${pages.short} pages in ${Math.round(times.short)} ms, ${pages.long} in ${Math.round(times.long)} ms`,
    },
    { name: `peak memory for ${pages.long} pages`, value: peak / GIGABYTE_IN_KB, unit: 'GB', atMost: 1 },
  ];
}
