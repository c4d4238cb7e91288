import { mkdir, mkdtemp, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { loadConfig } from '../../src/platform/config.ts';
import { writeSetting } from '../../src/platform/settings.ts';
import { DAY } from '../../src/platform/time.ts';
import { checkSandbox } from '../../src/sandbox/doctor.ts';
import { createSandboxes } from '../../src/sandbox/sandboxes.ts';
import { sandboxSetting } from '../../src/sandbox/settings.ts';
import { packageSet } from '../../src/sandbox/snapshots/recipe.ts';
import { openTestPlatform } from '../support/platform.ts';
import { ORDINARY, wheel } from './support/fixture.ts';

const SUBMODULES = { matplotlib: { 'matplotlib/pyplot.py': '' }, scipy: { 'scipy/stats.py': '' } };

// Real builds, in a cache under a home of mode 700, from a folder of empty packages. Each test goes on from the last.
describe('snapshots', () => {
  let [home, opened] = [];
  beforeAll(async () => {
    home = await mkdtemp(join(tmpdir(), 'underwright-home-'));
    await mkdir(join(home, 'wheels'));
    for (const name of packageSet(['extra'])) {
      const made = wheel(name, '1.0', { [`${name}/__init__.py`]: '', ...SUBMODULES[name] });
      await writeFile(join(home, 'wheels', made.name), made.content);
    }
    const pip = { PIP_NO_INDEX: '1', PIP_FIND_LINKS: join(home, 'wheels') };
    opened = await openTestPlatform({
      ...pip,
      UNDERWRIGHT_SANDBOX: 'bubblewrap',
      UNDERWRIGHT_CACHE_DIR: join(home, 'cache'),
    });
  });
  afterAll(() => opened.close().finally(() => rm(home, { recursive: true })));

  function server(env = {}) {
    const log = { ...opened.platform.log, warn: vi.fn(), debug: vi.fn() };
    const sandboxes = createSandboxes({ ...opened.platform, log, config: loadConfig({ ...opened.env, ...env }) });
    onTestFinished(() => sandboxes.close());
    async function python(code, onProgress) {
      const lease = await sandboxes.acquire({
        chatId: 'chat',
        organisationId: opened.organisationId,
        network: ORDINARY,
        onProgress,
      });
      const { exitCode } = await lease.sandbox.run({ python: code, timeoutSeconds: 60 }).finally(lease.release);
      await sandboxes.forget('chat');
      return { exitCode, notice: lease.notice };
    }
    return { sandboxes, python, log };
  }
  const folder = (...names) => join(home, 'cache/sandbox', ...names);
  const built = async () => (await readdir(folder())).filter((name) => name.startsWith('snapshot-')).sort();
  const setPackages = (packages) =>
    writeSetting(opened.platform, opened.organisationId, sandboxSetting, sandboxSetting.schema.parse({ packages }));

  it('builds once for all who ask, with progress, and records it for 29 days', async () => {
    expect(await checkSandbox(opened.platform.config)).toContainEqual(expect.objectContaining({ status: 'warning' }));
    const set = vi.spyOn(opened.platform.cache, 'set');
    const steps = [];
    const [one, two] = [server().sandboxes, server().sandboxes];
    await Promise.all([one, one, two].map((sandboxes) => sandboxes.prepare(null, (step) => steps.push(step))));
    expect(await built()).toHaveLength(1);
    expect(steps).toContain('Compiling the packages');
    expect(set.mock.calls[0][2] / DAY).toBeCloseTo(29, 1);
  });

  it('keeps an old one when its refresh fails, and replaces it in the background when that works', async () => {
    const [fresh] = await built();
    const old = fresh.replace(/\d+$/, Date.now() - 26 * DAY);
    await rename(folder(fresh), folder(old));

    const offline = server({ PIP_FIND_LINKS: '/nowhere' });
    await offline.sandboxes.prepare(null);
    await vi.waitFor(() => expect(offline.log.warn).toHaveBeenCalled(), { timeout: 100_000 });
    expect((await offline.python('import pandas')).exitCode).toBe(0);
    expect((await offline.sandboxes.status(null)).snapshot).toMatchObject({
      state: 'ready',
      message: expect.stringMatching(/No matching distribution found for pandas/),
    });

    const online = server();
    const onProgress = vi.fn();
    expect((await online.python('import pandas', onProgress)).exitCode).toBe(0);
    expect(onProgress).not.toHaveBeenCalled();
    const age = async () => Date.now() - Date.parse((await online.sandboxes.status(null)).snapshot.built_at);
    await vi.waitFor(async () => expect(await age()).toBeLessThan(DAY), { timeout: 100_000 });
    await rm(folder(old), { recursive: true });
  });

  it('rebuilds one that has lost a file', async () => {
    const [broken] = await built();
    const [python] = await readdir(folder(broken, 'files/lib'));
    await rm(folder(broken, 'files/lib', python, 'site-packages/scipy/stats.py'));
    expect((await server().python('import scipy.stats')).exitCode).toBe(0);
    expect(await built()).toEqual([expect.not.stringMatching(broken)]);
  });

  it("falls back on the standard set when an admin's package does not exist", async () => {
    await setPackages(['misspelt']);
    const { python, sandboxes } = server();
    expect(await python('import pandas')).toEqual({
      exitCode: 0,
      notice: expect.stringMatching(/misspelt.*not be installed/),
    });
    expect((await sandboxes.status(opened.organisationId)).snapshot.state).toBe('failed');
  });

  it("adds an admin's packages, even after the cache is emptied under a running server", async () => {
    const { python, sandboxes } = server();
    await sandboxes.prepare(null);
    await rm(join(home, 'cache'), { recursive: true });
    await setPackages(['extra>=1']);
    expect(await python('import extra')).toEqual({ exitCode: 0, notice: null });
  });
});
