import { constants } from 'node:fs';
import { access, copyFile, mkdir, open, opendir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { DiskReserve } from '../disk-reserve.ts';
import { codeOf, notFound } from '../errors.ts';
import { newId } from '../ids.ts';
import { DAY } from '../time.ts';
import { assertFolder, assertKey, type BlobStore } from './blob-store.ts';

const MOST_MOVES = 10;

export async function createDiskBlobs(root: string, disk?: DiskReserve): Promise<BlobStore> {
  const drafts = join(root, '.drafts');
  await removeAbandoned(drafts);
  const pathOf = (key: string): string => join(root, assertKey(key));

  async function writeWhole(key: string, fill: (draft: string) => Promise<void>): Promise<void> {
    const path = pathOf(key);
    const draft = join(drafts, newId('draft'));
    try {
      await mkdir(drafts, { recursive: true });
      await fill(draft);
      await sync(draft);
      // Its folder may be deleted at any moment.
      for (let tries = 1; !(await moveInto(draft, path)); tries++) {
        if (tries === MOST_MOVES) throw new Error('A blob’s folder cannot be made');
      }
      await sync(dirname(path)).catch(ifMissing(() => undefined));
    } catch (error) {
      await rm(draft, { force: true });
      throw error;
    }
  }

  async function* list(prefix: string): AsyncGenerator<string> {
    const folder = await opendir(join(root, prefix && assertFolder(prefix))).catch(ifMissing(() => []));
    for await (const entry of folder) {
      if (entry.name.startsWith('.')) continue;
      if (entry.isDirectory()) yield* list(`${prefix}${entry.name}/`);
      else yield prefix + entry.name;
    }
  }

  return {
    async put(key, content) {
      const [size, data] = 'chunks' in content ? [content.size, content.chunks()] : [content.length, content];
      disk?.assertRoom(size);
      await writeWhole(key, (draft) => writeFile(draft, data));
    },
    putFile: (key, path) => writeWhole(key, (draft) => copyFile(path, draft, constants.COPYFILE_FICLONE)),
    get: async (key) => readFile(pathOf(key)).catch(ifMissing(throwNotFound)),
    stream: async (key) => (await open(pathOf(key)).catch(ifMissing(throwNotFound))).createReadStream(),
    has: async (key) =>
      stat(pathOf(key)).then(
        (found) => found.isFile(),
        ifMissing(() => false),
      ),
    delete: async (key) => rm(pathOf(key), { force: true }),
    list,
    deleteAll: async (prefix) => rm(join(root, assertFolder(prefix)), { recursive: true, force: true, maxRetries: 3 }),
    localPath: pathOf,
    presign: async () => null,
    check: () => access(dirname(root), constants.W_OK),
    close: () => undefined,
  };
}

/** False when the file, or a folder on the way, was missing. */
function moveInto(from: string, to: string): Promise<boolean> {
  const moved = mkdir(dirname(to), { recursive: true }).then(() => rename(from, to));
  return moved.then(
    () => true,
    ifMissing(() => false),
  );
}

async function sync(path: string): Promise<void> {
  const file = await open(path);
  await file.sync().finally(() => file.close());
}

/** A crash leaves drafts behind. Young ones may belong to another process that is still writing. */
async function removeAbandoned(drafts: string): Promise<void> {
  for await (const { name } of await opendir(drafts).catch(ifMissing(() => []))) {
    const draft = await stat(join(drafts, name)).catch(ifMissing(() => null));
    if (draft && draft.ctimeMs < Date.now() - DAY) await rm(join(drafts, name), { force: true });
  }
}

function ifMissing<Result>(fallback: () => Result): (error: unknown) => Result {
  return (error) => {
    if (codeOf(error) === 'ENOENT') return fallback();
    throw error;
  };
}

function throwNotFound(): never {
  throw notFound('stored file');
}
