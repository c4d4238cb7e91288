import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { checkRequirements } from '../../../src/sandbox/backends/bubblewrap/requirements.ts';
import { createSandboxes } from '../../../src/sandbox/sandboxes.ts';
import { packageSet, snapshotKey } from '../../../src/sandbox/snapshots/recipe.ts';
import { openTestPlatform } from '../../support/platform.ts';

/** The bubblewrap snapshot of the standard packages, built if need be. */
export async function hostSnapshot(cacheDir) {
  const { platform, close } = await openTestPlatform({ UNDERWRIGHT_SANDBOX: 'bubblewrap' });
  const sandboxes = createSandboxes(platform);
  await sandboxes.prepare(null);
  await sandboxes.close();
  await close();
  const key = snapshotKey((await checkRequirements(process.env)).interpreter, packageSet([]));
  const name = (await readdir(join(cacheDir, 'sandbox')))
    .filter((entry) => entry.startsWith(`snapshot-${key}`))
    .sort()
    .at(-1);
  return { id: name.slice('snapshot-'.length), folder: join(cacheDir, 'sandbox', name, 'files') };
}
