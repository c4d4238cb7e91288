import { execFile } from 'node:child_process';
import { mkdir, mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it, onTestFinished } from 'vitest';
import { loadConfig } from '../src/platform/config.ts';
import { packagePath } from '../src/platform/package-path.ts';
import { MINUTE } from '../src/platform/time.ts';
import { hostSnapshot } from '../tests/sandbox/support/host-snapshot.ts';

const execute = promisify(execFile);
const NOBODY = 65534;
const PROJECT = [
  'src',
  'rules',
  'playbooks',
  'tests',
  'node_modules',
  'package.json',
  'tsconfig.json',
  'vitest.config.ts',
];

/** A home of mode 700 with its own Node, checkout and snapshot, since root's may be closed to other users. */
async function furnishHome() {
  const snapshot = await hostSnapshot(loadConfig().cacheDir);
  const home = await mkdtemp(join(tmpdir(), 'underwright-home-'));
  onTestFinished(() => execute('rm', ['-rf', home]), 2 * MINUTE);
  const cache = join(home, '.cache/underwright/sandbox');
  await mkdir(cache, { recursive: true });
  await execute('cp', ['-a', dirname(snapshot.folder), cache]);
  await execute('cp', ['-rH', process.execPath, ...PROJECT.map((name) => packagePath(name)), home]);
  await execute('chown', ['-hR', `${NOBODY}:${NOBODY}`, home]);
  return home;
}

it('passes the bubblewrap suite as an ordinary user', { timeout: 15 * MINUTE }, async () => {
  const home = await furnishHome();
  const vitest = ['node_modules/vitest/vitest.mjs', 'run', 'tests/sandbox/bubblewrap.test.ts'];
  const options = { cwd: home, uid: NOBODY, gid: NOBODY, env: { HOME: home, PATH: '/usr/bin:/bin', NO_COLOR: '1' } };
  const { stdout, stderr, code = 0 } = await execute(join(home, 'node'), vitest, options).catch((error) => error);
  expect(code, stdout + stderr).toBe(0);
  expect(stdout).toMatch(/Tests {2}(\d+) passed \(\1\)/);
});
