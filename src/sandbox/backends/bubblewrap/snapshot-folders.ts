import { readdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { MEGABYTE } from '../../../platform/memory.ts';
import { execute, makeReadableFolder, makeWritableFolder, removeTree } from './folders.ts';

const PREFIX = 'snapshot-';

/** What a snapshot held when it was built. It lies beside the files, where the build could not write. */
interface Inventory {
  packages: number;
  files: number;
  bytes: number;
}

export function snapshotFiles(cache: string, id: string): string {
  return join(cache, PREFIX + id, 'files');
}

export async function listSnapshots(cache: string): Promise<string[]> {
  const names = await readdir(cache).catch(() => []);
  return names.filter((name) => name.startsWith(PREFIX)).map((name) => name.slice(PREFIX.length));
}

export function removeSnapshot(cache: string, id: string): Promise<void> {
  return removeTree(join(cache, PREFIX + id));
}

/** The snapshot appears whole or not at all. One process at a time builds, so any earlier draft is abandoned. */
export async function buildSnapshot(cache: string, id: string, fill: (folder: string) => Promise<void>): Promise<void> {
  const draft = join(cache, 'draft');
  const files = join(draft, 'files');
  await removeTree(draft);
  try {
    makeReadableFolder(draft);
    makeWritableFolder(files);
    await fill(files);
    const inventory: Inventory = { packages: await countPackages(files), ...(await measure(files)) };
    await writeFile(join(draft, 'inventory.json'), JSON.stringify(inventory));
    await rename(draft, join(cache, PREFIX + id));
  } finally {
    await removeTree(draft);
  }
}

export async function isIntact(cache: string, id: string, thorough: boolean): Promise<boolean> {
  const folder = snapshotFiles(cache, id);
  try {
    const built: Inventory = JSON.parse(await readFile(join(cache, PREFIX + id, 'inventory.json'), 'utf8'));
    if ((await countPackages(folder)) !== built.packages) return false;
    if (!thorough) return true;
    const { files, bytes } = await measure(folder);
    return files === built.files && bytes === built.bytes;
  } catch {
    return false;
  }
}

async function countPackages(folder: string): Promise<number> {
  const [version = ''] = await readdir(join(folder, 'lib'));
  return (await readdir(join(folder, 'lib', version, 'site-packages'))).length;
}

async function measure(folder: string): Promise<{ files: number; bytes: number }> {
  const { stdout } = await execute('find', [folder, '-type', 'f', '-printf', '%s\n'], { maxBuffer: 64 * MEGABYTE });
  const sizes = stdout.trim().split('\n').map(Number);
  return { files: sizes.length, bytes: sizes.reduce((sum, size) => sum + size, 0) };
}
