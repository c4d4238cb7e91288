import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../../platform/errors.ts';
import { SECOND } from '../../platform/time.ts';
import { keepEnd, type Machine } from '../backend.ts';
import { makeReadableFolder, makeWritableFolder, removeTree, writeReadableFile } from './folders.ts';

/** Makes a chat's folder, launches on it, and removes it at the end. */
export async function startMachine(folder: string, launch: () => ChildProcessWithoutNullStreams): Promise<Machine> {
  const parsed = join(folder, 'parsed');
  await makeReadableFolder(folder);
  await Promise.all([
    makeWritableFolder(join(folder, 'tmp')),
    makeWritableFolder(join(folder, 'root')),
    makeReadableFolder(parsed),
  ]);

  const child = launch();
  const stderr = keepEnd(child.stderr);
  const exited = new Promise<string>((resolve) => {
    child.on('close', () => resolve(stderr())).on('error', (error) => resolve(messageOf(error)));
  });
  return {
    input: child.stdin,
    output: child.stdout,
    exited,
    writeParsed: (path, content) => writeReadableFile(parsed, path, content),
    removeParsed: (path) => rm(join(parsed, path), { force: true }),
    async destroy() {
      // Asked this way, bubblewrap exits only after the last process inside has.
      child.stdin.destroy();
      const impatience = setTimeout(() => child.kill('SIGKILL'), 2 * SECOND);
      await exited;
      clearTimeout(impatience);
      await removeTree(folder);
    },
  };
}
