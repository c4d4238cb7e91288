import type { BlobStore } from '../blobs/blob-store.ts';
import { codeOf } from '../errors.ts';

/** Copies the keys that are not yet in `done`, and adds them to it. A blob deleted meanwhile is passed over. */
export async function copyBlobs(from: BlobStore, to: BlobStore, done = new Set<string>()): Promise<Set<string>> {
  for await (const key of from.list('')) {
    if (done.has(key)) continue;
    try {
      const path = from.localPath(key);
      await (path ? to.putFile(key, path) : to.put(key, await from.get(key)));
      done.add(key);
    } catch (error) {
      if (codeOf(error) !== 'not_found' && codeOf(error) !== 'ENOENT') throw error;
    }
  }
  return done;
}
