import { spawn } from 'node:child_process';
import { chmodSync, linkSync, mkdirSync, rmdirSync, unlinkSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { codeOf, messageOf } from '../../../platform/errors.ts';
import { newId } from '../../../platform/ids.ts';
import { SECOND } from '../../../platform/time.ts';
import { INBOX } from '../../layout.ts';
import { keepEnd, type Machine } from '../backend.ts';
import type { Cgroup } from './cgroups.ts';
import { makeReadableFolder, makeWritableFolder, removeTree, writeReadableFile } from './folders.ts';

/** Makes a chat's folder, runs the command that starts its machine, and removes it at the end. */
export function startMachine(
  folder: string,
  [program = '', ...rest]: string[],
  { env, cgroup }: { env: NodeJS.ProcessEnv; cgroup: Cgroup | undefined },
): Machine {
  const [parsed, inbox] = [join(folder, 'parsed'), join(folder, 'inbox')];
  for (const path of [folder, parsed, inbox]) makeReadableFolder(path);
  for (const name of ['tmp', 'root']) makeWritableFolder(join(folder, name));

  const child = spawn(program, rest, { env, cwd: '/', detached: true });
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
    lend: (localPaths, work) => lend(inbox, localPaths, work),
    memoryKills: cgroup?.memoryKills,
    async destroy() {
      // Asked this way, bubblewrap exits only after the last process inside has.
      child.stdin.destroy();
      const impatience = setTimeout(() => child.kill('SIGKILL'), 2 * SECOND);
      await exited;
      clearTimeout(impatience);
      await Promise.all([removeTree(folder), cgroup?.remove()]);
    },
  };
}

/** By hard links, so no byte passes through the server. Each call is far quicker than a trip to the thread pool. */
async function lend(inbox: string, localPaths: string[], work: (folder: string) => Promise<unknown>): Promise<boolean> {
  const name = newId('files');
  const folder = join(inbox, name);
  const links: string[] = [];
  try {
    mkdirSync(folder);
    chmodSync(folder, 0o755);
    for (const path of localPaths) {
      const link = `${folder}/${links.length}`;
      linkSync(path, link);
      links.push(link);
    }
    await work(`${INBOX}/${name}`);
    return true;
  } catch {
    // Another disk, a mode that shuts the sandbox out, or a fault that the slower way will meet and report.
    return false;
  } finally {
    removeLinks(folder, links);
  }
}

function removeLinks(folder: string, links: string[]): void {
  try {
    for (const link of links) unlinkSync(link);
    rmdirSync(folder);
  } catch (error) {
    // The machine has ended, and its whole folder is going.
    if (codeOf(error) !== 'ENOENT') throw error;
  }
}
