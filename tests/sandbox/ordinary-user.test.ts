import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { beforeAll, describe } from 'vitest';
import { loadConfig } from '../../src/platform/config.ts';
import { onEveryBackend, sandboxSuite } from './suite/suite.ts';
import { hostSnapshot } from './support/host-snapshot.ts';

const NOBODY = 65534;

// This file's process gives up root for good. The checkout and Node must be readable by all.
describe.runIf(onEveryBackend && process.getuid() === 0)('bubblewrap as an ordinary user', () => {
  let home = null;
  beforeAll(async () => {
    const snapshot = await hostSnapshot(loadConfig().cacheDir);
    home = mkdtempSync(join(tmpdir(), 'underwright-home-'));
    mkdirSync(join(home, 'cache/sandbox'), { recursive: true });
    execFileSync('cp', ['-a', dirname(snapshot.folder), join(home, 'cache/sandbox')]);
    execFileSync('chown', ['-hR', `${NOBODY}:${NOBODY}`, home]);
    process.setgroups([]);
    process.setgid(NOBODY);
    process.setuid(NOBODY);
    return () => rmSync(home, { recursive: true });
  });
  sandboxSuite(() => ({ UNDERWRIGHT_SANDBOX: 'bubblewrap', HOME: home, UNDERWRIGHT_CACHE_DIR: join(home, 'cache') }));
});
