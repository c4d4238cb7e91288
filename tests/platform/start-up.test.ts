import { describe, expect, onTestFinished, test } from 'vitest';
import { loadConfig } from '../../src/platform/config.ts';
import { knownMigrations } from '../../src/platform/database/migrate.ts';
import { createLog } from '../../src/platform/log.ts';
import { openPlatform } from '../../src/platform/platform.ts';
import { reportFailure } from '../../src/platform/report-failure.ts';
import { distinctFileName, safeFileName } from '../../src/platform/text.ts';
import { newEnvironment } from '../support/environment.ts';

async function emptyInstallation() {
  const { env, remove } = await newEnvironment();
  onTestFinished(remove);
  return env;
}

test('a bad variable is named, with all the others', () => {
  expect(() => loadConfig({ PORT: 'eighty', DATABASE_URL: 'mysql://x', HOST: '' })).toThrow(
    /PORT: must be.*\n.*DATABASE_URL: must begin/,
  );
  expect(loadConfig({ HOST: '' }).host).toBe('127.0.0.1');
});

test('starting twice applies each migration once', async () => {
  const env = await emptyInstallation();
  await (await openPlatform(loadConfig(env))).close();
  const platform = await openPlatform(loadConfig(env));
  const applied = await platform.db.selectFrom('migrations').select('name').orderBy('name').execute();
  await platform.close();
  expect(applied.map(({ name }) => name)).toEqual([...(await knownMigrations()).keys()]);
});

test('a database from a newer version is refused', async () => {
  const env = await emptyInstallation();
  const platform = await openPlatform(loadConfig(env));
  await platform.db.insertInto('migrations').values({ name: '9999-future', applied_at: '' }).execute();
  await platform.close();
  await expect(openPlatform(loadConfig(env))).rejects.toThrow(/newer version.*9999-future/);
});

test('another secret is refused at once', async () => {
  const env = await emptyInstallation();
  await (await openPlatform(loadConfig(env))).close();
  await expect(openPlatform(loadConfig({ ...env, UNDERWRIGHT_SECRET: 'x'.repeat(32) }))).rejects.toThrow(
    'another secret',
  );
});

test('the log keeps an error’s kind and place, and none of the data that it carries', () => {
  const lines = [];
  const error = Object.assign(new Error('connect postgres://me:hunter2@db failed on "ACME PAYROLL 1,200.00"'), {
    code: 'E42',
    requestBodyValues: { prompt: 'a borrower' },
  });
  createLog('info', { write: (line) => lines.push(line) }).error({ error }, 'failed');
  expect(JSON.parse(lines[0]).error).toMatchObject({ code: 'E42', message: 'connect postgres://db failed on …' });
  expect(lines[0]).not.toMatch(/hunter2|ACME|borrower/);
});

describe('file names', () => {
  test.each([
    ['../../etc/passwd', 'passwd'],
    ['C:\\Users\\me\\März 明細.pdf', 'März 明細.pdf'],
    ['..', 'file'],
    ['a\nb\u202efdp.exe', 'abfdp.exe'],
    [`${'é'.repeat(300)}.pdf`, `${'é'.repeat(98)}.pdf`],
  ])('%j becomes a safe base name', (name, safe) => expect(safeFileName(name)).toBe(safe));

  test('a repeated one gets a number', () => {
    expect(distinctFileName('a.pdf', new Set(['a.pdf', 'a (2).pdf']))).toBe('a (3).pdf');
  });
});

test('a store that is out of reach is named, and any other failure only by its reference in the log', () => {
  const lines = [];
  const log = createLog('error', { write: (line) => lines.push(JSON.parse(line)) });
  const refused = Object.assign(new Error('connect ECONNREFUSED'), { code: 'ECONNREFUSED' });
  expect(reportFailure(log, refused, {})).toMatchObject({ status: 503, message: expect.stringContaining('database') });
  const { status, message } = reportFailure(log, new TypeError('a detail'), {});
  expect([status, message.includes(lines[1].reference), message.includes('a detail')]).toEqual([500, true, false]);
});
