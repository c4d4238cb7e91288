import { posix } from 'node:path';
import { Readable } from 'node:stream';
import type { Platform } from '../platform/platform.ts';
import { readContent } from './contents.ts';
import { entriesWithin } from './files.ts';
import type { Entry, WorkspaceRow } from './tables.ts';
import { isFile, loadTree } from './tree.ts';
import type { Checkout } from './workspace-row.ts';

/** A folder, or the whole workspace, as a ZIP that is written while it is sent. */
export async function zipOf(
  platform: Platform,
  checkout: Checkout,
  { path, version }: { path?: string; version?: number },
): Promise<Readable> {
  const tree = await loadTree(platform.db, checkout, { version });
  const entries = path === undefined ? [...tree] : entriesWithin(tree, path);
  return Readable.from(zipChunks(platform, checkout.workspace, entries, posix.dirname(path ?? '.')), {
    objectMode: false,
  });
}

async function* zipChunks(
  platform: Platform,
  workspace: WorkspaceRow,
  entries: [string, Entry][],
  top: string,
): AsyncGenerator<Uint8Array> {
  const { Zip, ZipPassThrough } = await import('fflate');
  const chunks: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  for (const [path, entry] of entries) {
    // Not compressed: most documents already are, and compressing would hold up the server.
    const member = new ZipPassThrough(posix.relative(top, path) + (isFile(entry) ? '' : '/'));
    zip.add(member);
    member.push(isFile(entry) ? await readContent(platform, workspace, entry.content) : new Uint8Array(), true);
    yield* chunks.splice(0);
  }
  zip.end();
  yield* chunks;
}
