import { execFile } from 'node:child_process';
import { chmodSync, chownSync, existsSync, mkdirSync } from 'node:fs';
import { chmod, mkdir, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { tryLockFile } from '../../../platform/database/sqlite.ts';
import { newId, sha256 } from '../../../platform/ids.ts';
import { SANDBOX_USER } from '../../layout.ts';
import { readGuestFiles } from '../guest-files.ts';

export const execute = promisify(execFile);
export const PYTHON = '/usr/bin/python3';

export function isRoot(): boolean {
  return process.getuid?.() === 0;
}

/** Readable by the sandbox's user whatever the server's umask. Synchronous, since every start waits for several. */
export function makeReadableFolder(path: string): void {
  mkdirSync(path, { recursive: true });
  chmodSync(path, 0o755);
}

export function makeWritableFolder(path: string): void {
  makeReadableFolder(path);
  if (isRoot()) chownSync(path, SANDBOX_USER, SANDBOX_USER);
}

/** Only for trees that no sandbox can write, since it follows links. */
export async function writeReadableFile(root: string, path: string, content: Uint8Array): Promise<void> {
  await mkdir(dirname(join(root, path)), { recursive: true });
  for (let folder = dirname(path); folder !== '.'; folder = dirname(folder)) await chmod(join(root, folder), 0o755);
  await writeFile(join(root, path), content);
  await chmod(join(root, path), 0o644);
}

/** Only once its sandbox has ended. Neither way follows links; the second copes with locked and very deep folders. */
export async function removeTree(path: string): Promise<void> {
  await rm(path, { recursive: true, force: true }).catch(async () => {
    await execute('chmod', ['-R', 'u+rwx', '--', path]).catch(() => undefined);
    await execute('rm', ['-rf', '--', path]);
  });
}

/** Copies the guest's code beside the snapshots and compiles it, which the package's own folder may not allow. */
export async function installGuest(cache: string, interpreter: string): Promise<string> {
  const files = await readGuestFiles();
  const digest = sha256(interpreter + [...files].map(([path, content]) => path + sha256(content)).join());
  const folder = join(cache, `guest-${digest.slice(0, 16)}`);
  if ([...files.keys()].every((path) => existsSync(join(folder, path)))) return folder;

  const draft = join(cache, newId('guest-draft'));
  makeReadableFolder(draft);
  for (const [path, content] of files) await writeReadableFile(draft, path, content);
  const compile = 'import compileall, os, sys; os.umask(0o022); compileall.compile_dir(sys.argv[1], quiet=2)';
  await execute(PYTHON, ['-IS', '-c', compile, draft]);
  if (![...files.keys()].every((path) => existsSync(join(folder, path)))) await removeTree(folder);
  // Another process may have got there first, with the same files.
  await rename(draft, folder).catch(() => removeTree(draft));
  return folder;
}

export interface ProcessFolder {
  path: string;
  remove(): Promise<void>;
}

/** A folder for this process's sandboxes. Those of processes that were killed are removed in passing. */
export async function claimProcessFolder(parent: string): Promise<ProcessFolder> {
  makeReadableFolder(parent);
  // A folder's own mode keeps other local users out, should the data folder be open to them.
  await chmod(parent, 0o700);
  const path = join(parent, newId('server'));
  const lock = tryLockFile(`${path}.lock`);
  makeReadableFolder(path);
  const sweeping = removeAbandoned(parent, path).catch(() => undefined);
  return {
    path,
    async remove() {
      await sweeping;
      await removeLocked(path, lock);
    },
  };
}

async function removeAbandoned(parent: string, own: string): Promise<void> {
  for (const entry of await readdir(parent, { withFileTypes: true })) {
    const path = join(parent, entry.name);
    const lock = entry.isDirectory() && path !== own ? tryLockFile(`${path}.lock`) : null;
    if (lock) await removeLocked(path, lock);
  }
}

async function removeLocked(path: string, lock: { release(): void } | null): Promise<void> {
  await removeTree(path).finally(() => lock?.release());
  for (const suffix of ['.lock-journal', '.lock']) await rm(path + suffix, { force: true });
}
