import { inParallel } from '../../common/async.ts';
import { codeOf } from '../../platform/errors.ts';
import { sha256 } from '../../platform/ids.ts';
import type { Channel } from '../protocol/channel.ts';
import { TRANSFERS } from '../protocol/files.ts';
import type { EarlierSandbox, SavedEntry, SavedFile, SavedStore } from './store.ts';

/** The supervisor's name for the tree of saved files. */
export const SAVED_TREE = '';
const NAMES_SHOWN = 10;

/** Fills a new sandbox, and returns the paths that could not be brought back. */
export async function restore(
  channel: Channel,
  store: SavedStore,
  entries: Map<string, SavedEntry>,
): Promise<string[]> {
  const lost: string[] = [];
  const packs = new Map<string, [string, SavedFile][]>();

  async function attempt(path: string, request: Promise<unknown>): Promise<void> {
    await request.catch((error: unknown) => {
      // A full disk refuses too, and must not be taken for the loss of a file that is safely stored.
      if (!channel.open || /No space|quota/.test(String(error))) throw error;
      lost.push(path);
    });
  }

  await inParallel([...entries], TRANSFERS, async ([path, entry]) => {
    if (entry.kind === 'folder') await attempt(path, channel.call(['folder', SAVED_TREE, path]));
    if (entry.kind === 'link') await attempt(path, channel.call(['link', SAVED_TREE, path, entry.target]));
    if (entry.kind !== 'file') return;
    if (!packs.has(entry.pack)) packs.set(entry.pack, []);
    packs.get(entry.pack)?.push([path, entry]);
  });
  await inParallel([...packs], TRANSFERS / 2, async ([pack, files]) => {
    const content = await store.getPack(pack).catch(emptyIfMissing);
    await inParallel(files, TRANSFERS, async ([path, file]) => {
      const body = content.subarray(file.offset, file.offset + file.size);
      if (sha256(body) !== file.sha256) lost.push(path);
      else await attempt(path, channel.call(['put', SAVED_TREE, path, file.mode, file.modified], { body }));
    });
  });
  return lost;
}

function emptyIfMissing(error: unknown): Buffer {
  if (codeOf(error) === 'not_found') return Buffer.alloc(0);
  throw error;
}

export function restartNotice({ unsaved, endedInOrder }: EarlierSandbox, lost: string[]): string {
  const files = [...unsaved.files, ...lost];
  const sentences = [
    'The sandbox was restarted. Its files and pip installs are back, but no process is running any more.',
    unsaved.processes.length > 0 && `These were running, and were not started again: ${listOf(unsaved.processes)}.`,
    files.length > 0 && `These could not be kept, and are gone: ${listOf(files)}.`,
    !endedInOrder &&
      'It ended without warning: if a command was under way, what it wrote may be missing, and it was not run again.',
  ];
  return sentences.filter(Boolean).join(' ');
}

function listOf(names: string[]): string {
  const shown = names.slice(0, NAMES_SHOWN).map((name) => JSON.stringify(name));
  return [...shown, ...(names.length > NAMES_SHOWN ? ['and more'] : [])].join(', ');
}
