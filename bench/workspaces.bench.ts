import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { appendFile, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { inParallel } from '../src/common/async.ts';
import { HEADLESS_ID } from '../src/identity/actor.ts';
import { storeContent } from '../src/workspaces/contents.ts';
import { withStaging } from '../src/workspaces/staging.ts';
import type { Edits } from '../src/workspaces/tree.ts';
import { eventually } from '../tests/support/client.ts';
import { openChat, startModel } from '../tests/support/model.ts';
import { startTestServer } from '../tests/support/server.ts';
import { newWorkspace, sh } from '../tests/workspaces/support.ts';
import { elapsedMs, type Measurement, median } from './measure.ts';

const FILES = 5000;
const FILE_BYTES = 100_000;
const FIRST_ROUNDS = 5;
const LATER_ROUNDS = 9;

const run = promisify(execFile);
const pathOf = (index: number): string => `folder ${index % 50}/file ${index}.bin`;

interface Bench {
  server: Awaited<ReturnType<typeof startTestServer>>;
  checkout: Awaited<ReturnType<typeof newWorkspace>>;
  /** The same files in a plain folder, and where they are copied to. */
  source: string;
  copy: string;
  /** Runs a whole turn with one command, over HTTP, and returns what the command printed. */
  turn(chat: Awaited<ReturnType<typeof openChat>>, command: string): Promise<string>;
}

export default async function workspaces(): Promise<Measurement[]> {
  await run('rsync', ['--version']).catch(() => Promise.reject(new Error('This benchmark needs rsync. Install it.')));
  const model = await startModel();
  const server = await startTestServer(model.env);
  const folder = await mkdtemp(join(tmpdir(), 'underwright-bench-'));
  let turns = 0;
  const turn: Bench['turn'] = async (chat, command) => {
    model.script(`turn ${++turns}.`, [sh(command), 'Done.']);
    return (await chat.say(`turn ${turns}.`)).tools[0].output.stdout;
  };
  try {
    await server.sandboxes.prepare(null);
    const checkout = await newWorkspace(server.api);
    const bench = { server, checkout, turn, source: join(folder, 'source'), copy: join(folder, 'copy') };
    await fill(bench);
    return [await firstHydration(bench), ...(await laterTurns(bench))];
  } finally {
    await Promise.all([server.close(), model.close(), rm(folder, { recursive: true, force: true })]);
  }
}

/** Staged in one step, which is quicker than 5,000 uploads. */
async function fill({ server: { platform }, checkout, source }: Bench): Promise<void> {
  const workspace = await platform.db.selectFrom('workspaces').selectAll().executeTakeFirstOrThrow();
  const paths = Array.from({ length: FILES }, (_, index) => pathOf(index));
  const edits: Edits = new Map();
  await inParallel(paths, 8, async (path) => {
    const bytes = randomBytes(FILE_BYTES);
    await mkdir(dirname(join(source, path)), { recursive: true });
    await writeFile(join(source, path), bytes);
    edits.set(path, await storeContent(platform, workspace, bytes));
  });
  await withStaging(platform, { workspace, personId: HEADLESS_ID }, (staging) => staging.stage(edits));
  await checkout.commit();
  const unread = platform.db
    .selectFrom('workspace_contents')
    .select('id')
    .where('workspace_id', '=', checkout.id)
    .where('indexed', '=', 0)
    .limit(1);
  await eventually(async () => !(await unread.executeTakeFirst()), { timeoutMs: 600_000 });
}

/** The turn includes starting the sandbox. Each contender starts with nothing waiting to be written to disk. */
async function firstHydration({ server, checkout, source, copy, turn }: Bench): Promise<Measurement> {
  const [ours, theirs]: [number[], number[]] = [[], []];
  for (let round = 0; round < FIRST_ROUNDS; round++) {
    const chat = await openChat(server.api, { workspace_id: checkout.id });
    await run('sync', ['-f', source]);
    ours.push(await elapsedMs(() => turn(chat, 'true')));
    const count = Number(await turn(chat, `find . -type f -size ${FILE_BYTES}c | wc -l`));
    if (count !== FILES) throw new Error(`The sandbox holds ${count} of the ${FILES} files.`);
    await server.sandboxes.forget(chat.id);
    await run('sync', ['-f', source]);
    theirs.push(await programMs('cp', '-r', source, copy));
    await rm(copy, { recursive: true });
  }
  return ratio('First turn on 5,000 files (500 MB), against cp -r', ours, theirs);
}

/** Before each turn the person changes one file, and in it the agent changes another. */
async function laterTurns({ server, checkout, source, copy, turn }: Bench): Promise<Measurement[]> {
  const chat = await openChat(server.api, { workspace_id: checkout.id });
  const rsync = (): Promise<number> => programMs('rsync', '-a', `${source}/`, copy);
  await Promise.all([turn(chat, 'true'), rsync()]);
  await run('sync', ['-f', source]);

  const [ours, theirs]: [number[], number[]] = [[], []];
  const moved = { in: 0, out: 0 };
  for (let round = 0; round < LATER_ROUNDS; round++) {
    const [uploaded, edited] = [pathOf(2 * round), pathOf(2 * round + 1)];
    await turn(chat, 'touch /tmp/mark');
    await checkout.put(uploaded, randomBytes(FILE_BYTES));
    await appendFile(join(source, edited), 'more');
    const since = new Date().toISOString();
    ours.push(await elapsedMs(() => turn(chat, `printf more >> '${edited}'`)));
    theirs.push(await rsync());

    // Whatever is read out of a sandbox is stored, which renews its date even if it was there already.
    const stored = await server.platform.db
      .selectFrom('workspace_contents')
      .select('id')
      .where('stored_at', '>=', since)
      .execute();
    const written = Number(await turn(chat, `find . -type f -cnewer /tmp/mark ! -path './${edited}' | wc -l`));
    moved.in += written / LATER_ROUNDS;
    moved.out += stored.length / LATER_ROUNDS;
  }
  const exactlyOne = { unit: 'files a turn', atLeast: 0.99, atMost: 1.01 };
  return [
    ratio('A later turn that changes one file, against rsync -a', ours, theirs),
    { name: 'Sent to the sandbox after one upload', value: moved.in, ...exactlyOne },
    { name: 'Taken from the sandbox after one edit', value: moved.out, ...exactlyOne },
  ];
}

/** Timed by a shell, so that the cost of forking this large process does not count against the program. */
async function programMs(...command: string[]): Promise<number> {
  const { stderr } = await run('bash', ['-c', 'LC_NUMERIC=C TIMEFORMAT=%R; time "$@"', 'bash', ...command]);
  return Number(stderr) * 1000;
}

function ratio(name: string, ours: number[], theirs: number[]): Measurement {
  const detail = `${Math.round(median(ours))} ms against ${Math.round(median(theirs))} ms`;
  return { name, value: median(ours) / median(theirs), unit: '×', atMost: 3, detail };
}
