import { inParallel } from '../../common/async.ts';
import { sha256 } from '../../platform/ids.ts';
import { MEGABYTE } from '../../platform/memory.ts';
import { MAX_FILE_BYTES } from '../options.ts';
import type { Channel } from '../protocol/channel.ts';
import { type Change, readFile, TRANSFERS } from '../protocol/files.ts';
import type { SavedEntry, SavedFile, SavedStore } from './store.ts';

const PACK_BYTES = 4 * MEGABYTE;

export interface Packing {
  channel: Channel;
  store: SavedStore;
  saved: ReadonlyMap<string, SavedEntry>;
  onPack(pack: string): void;
}

/** Reads changed files and stores the contents that are new. A file that cannot be read is left out of the result. */
export async function packFiles(packing: Packing, files: Change[]): Promise<Map<string, SavedFile>> {
  const packed = new Map<string, SavedFile>();
  const byHash = new Map<string, SavedFile>();
  if (files.length > 0) {
    for (const entry of packing.saved.values()) if (entry.kind === 'file') byHash.set(entry.sha256, entry);
  }
  for (const batch of inBatches(files)) {
    const contents = await readBatch(packing.channel, batch);
    await storeNewContents(packing, contents, byHash);
    for (const { change, hash } of contents) {
      const stored = byHash.get(hash);
      if (!stored) continue;
      const { size, pack, offset } = stored;
      packed.set(change.path, {
        kind: 'file',
        sha256: hash,
        size,
        pack,
        offset,
        mode: change.mode,
        modified: change.modified,
      });
    }
  }
  return packed;
}

interface Content {
  change: Change;
  bytes: Buffer;
  hash: string;
}

function inBatches(files: Change[]): Change[][] {
  const batches: Change[][] = [];
  let room = -1;
  for (const file of files) {
    if (file.size > room) {
      batches.push([]);
      room = PACK_BYTES;
    }
    batches.at(-1)?.push(file);
    room -= file.size;
  }
  return batches;
}

async function readBatch(channel: Channel, batch: Change[]): Promise<Content[]> {
  const contents: Content[] = [];
  await inParallel(batch, TRANSFERS, async (change) => {
    // A file that is still being written may have grown. If it has by much, the next save will find it changed.
    const limit = Math.min(MAX_FILE_BYTES, 2 * change.size + 4096);
    try {
      const bytes = await readFile(channel, change.path, limit);
      contents.push({ change, bytes, hash: sha256(bytes) });
    } catch (error) {
      if (!channel.open) throw error;
    }
  });
  return contents;
}

async function storeNewContents(packing: Packing, contents: Content[], byHash: Map<string, SavedFile>): Promise<void> {
  const fresh = new Map(contents.filter(({ hash }) => !byHash.has(hash)).map((content) => [content.hash, content]));
  if (fresh.size === 0) return;
  const pack = await packing.store.putPack(Buffer.concat([...fresh.values()].map(({ bytes }) => bytes)));
  packing.onPack(pack);
  let offset = 0;
  for (const { change, bytes, hash } of fresh.values()) {
    const { mode, modified } = change;
    byHash.set(hash, { kind: 'file', sha256: hash, size: bytes.length, mode, modified, pack, offset });
    offset += bytes.length;
  }
}
