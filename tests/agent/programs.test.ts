import { execFile } from 'node:child_process';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { loadConfig } from '../../src/platform/config.ts';
import { openDatabase } from '../../src/platform/database/database.ts';
import { endAllLeases } from '../../src/platform/jobs/job-table.ts';
import { createLog } from '../../src/platform/log.ts';
import { packagePath } from '../../src/platform/package-path.ts';
import { eventually } from '../support/client.ts';
import { newEnvironment } from '../support/environment.ts';
import { call, chunksOf, contentOf, describeReply, openChat, readReply, startModel } from '../support/model.ts';
import { sample } from '../support/samples.ts';
import { API_KEY, spawnProgram } from '../support/server.ts';

let model;
let environment;
let program;

beforeAll(async () => {
  model = await startModel();
  environment = await newEnvironment({ ...model.env, UNDERWRIGHT_API_KEY: API_KEY });
  program = await spawnProgram(environment.env);
});
afterAll(async () => {
  await Promise.all([program.stop(), model.close()]);
  await environment.remove();
});

function ask(args, env = {}) {
  const options = { env: { ...environment.env, ...env } };
  const running = promisify(execFile)(process.execPath, [packagePath('dist/cli/main.js'), 'ask', ...args], options);
  return running.catch((failure) => failure);
}

test('after kill -9 in mid-command, all is kept, nothing runs twice, and the waiting message is answered', async () => {
  model.script('two steps', [
    { content: 'Starting.', ...call('run_command', { command: 'echo first >> log.txt' }) },
    call('run_command', { command: 'echo running; sleep 500', timeout_seconds: 600 }),
    'Never reached.',
  ]);
  model.script('go on', [call('run_command', { command: 'cat log.txt' }), ({ results }) => results[0]]);
  const chat = await openChat(program.api);
  for await (const { type } of chunksOf(await chat.begin('two steps'))) if (type === 'data-output') break;
  await (await chat.begin('go on')).body.cancel();

  await program.stop('SIGKILL');
  // With several machines the dead worker's lease would lapse by itself, 20 seconds later.
  const db = await openDatabase(loadConfig(environment.env), createLog('silent'));
  if (environment.env.DATABASE_URL) await endAllLeases(db);
  await db.destroy();
  program = await spawnProgram(environment.env);

  await eventually(async () => (await program.api.get(chat.path)).status === 'idle');
  const [, interrupted, , next] = (await program.api.get(chat.path)).messages.map(describeReply);
  expect(interrupted).toMatchObject({
    text: 'Starting.',
    ending: { reason: 'interrupted' },
    tools: [{ state: 'output-available' }, { state: 'output-error', errorText: expect.stringMatching(/Interrupted/) }],
  });
  expect(next.text.match(/^first$/gm)).toHaveLength(1);
  expect(model.requests.at(-1).messages.map(contentOf)[5]).toMatch(/^Interrupted/);
  expect(model.requests).toHaveLength(4);
});

test('a shutdown in mid-reply keeps the text and leaves no turn running', async () => {
  model.script('essay', ['word '.repeat(5000)], { latency: 20, chunkSize: 5 });
  const chat = await openChat(program.api);
  const reading = readReply(await chat.begin('essay')).catch(() => null);
  await eventually(async () => (await program.api.get(chat.path)).messages[1]?.parts[1]);
  await program.stop();
  await reading;
  program = await spawnProgram(environment.env);
  const { status, messages } = await program.api.get(chat.path);
  expect(status).toBe('idle');
  expect(describeReply(messages[1])).toMatchObject({
    text: expect.stringMatching(/^word /),
    ending: { reason: 'interrupted' },
  });
});

test('ask answers beside a running server, puts its files in the folder, and leaves nothing behind', async () => {
  const { files, truth } = sample();
  const code = `from underwright import load_book
rows = load_book().transactions
rows.to_csv("rows.csv")
print(f"{rows.cents[rows.cents > 0].sum() / 100:.2f}")`;
  model.script('deposits', [
    call('python', { code }),
    call('save_artifact', { path: 'rows.csv' }),
    ({ results }) => `They total ${results[0].split('\n')[0]}, up 987.6%. [Rows](${JSON.parse(results[1]).url})`,
  ]);
  const out = join(environment.env.UNDERWRIGHT_DATA_DIR, 'out');
  await mkdir(out);
  await writeFile(join(out, 'rows.csv'), 'mine');

  const { stdout, stderr } = await ask([...files, '--question', 'Total deposits?', '--out', out]);
  expect(stdout).toBe(
    `They total ${truth.analytics.total_deposits.toFixed(2)}, up 987.6%. [Rows](${join(out, 'rows (2).csv')})\n`,
  );
  expect(stderr).toContain('Run Python');
  expect(stderr).toContain('Warning: Not traced to any output: 987.6%.');
  expect(await readdir(out)).toEqual(['rows (2).csv', 'rows.csv']);
  expect(await readFile(join(out, 'rows.csv'), 'utf8')).toBe('mine');
  expect((await program.api.get('/api/books')).books).toEqual([]);
});

test('ask fails clearly without a model, a file or a good key', async () => {
  model.script('refused', [{ status: 401, error: { message: 'Bad key' } }]);
  const failures = await Promise.all([
    ask(['--question', 'x'], { UNDERWRIGHT_MODEL: '' }),
    ask(['missing.pdf', '--question', 'x']),
    ask(['--question', 'refused']),
  ]);
  expect(failures).toMatchObject(
    [/Set UNDERWRIGHT_MODEL/, /missing.pdf: There is no such file/, /refused the API key/].map((pattern) => ({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(pattern),
    })),
  );
});
