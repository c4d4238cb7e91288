import { z } from 'zod';
import { isBelow } from '../layout.ts';
import type { Channel, Field } from './channel.ts';

export async function readFile(channel: Channel, path: string, maxBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  await channel.call(['read', path, maxBytes], {
    onFrame({ body }) {
      size += body.length;
      if (size > maxBytes || body.length === 0) throw new RangeError('Not what was asked for');
      chunks.push(body);
    },
  });
  return Buffer.concat(chunks, size);
}

/** The supervisor lists at most this many entries of a tree. */
export const MAX_ENTRIES = 100_000;
/** Two trees, each of which may have been wholly replaced. */
const MAX_CHANGES = 4 * MAX_ENTRIES;
const MAX_LISTING_BYTES = 200 * MAX_CHANGES;
const FIELDS_PER_CHANGE = 6;

const wholeNumber = z.coerce.number<string>().refine(Number.isInteger);
const changeSchema = z
  .tuple([
    z.enum(['file', 'folder', 'link', 'other', 'removed']),
    z.string(),
    wholeNumber.nonnegative(),
    wholeNumber,
    wholeNumber,
    z.string(),
  ])
  .transform(([kind, path, size, mode, modified, detail]) => ({
    kind,
    path,
    size,
    mode: mode & 0o777,
    modified,
    detail,
  }));

/** `detail` is a link's target, or a file's MD5 if one was asked for. */
export type Change = z.output<typeof changeSchema>;

/** What has changed since the same request was last made. `complete` is false if the tree is too big to list. */
export async function listChanges(
  channel: Channel,
  request: Field[],
  roots: string[],
): Promise<{ changes: Change[]; complete: boolean }> {
  const changes: Change[] = [];
  let complete = true;
  let bytes = 0;
  await channel.call(request, {
    onFrame({ fields: [kind], body }) {
      if (kind === 'incomplete') complete = false;
      bytes += body.length;
      const fields = body.toString().split('\0');
      for (let start = 0; start + FIELDS_PER_CHANGE < fields.length; start += FIELDS_PER_CHANGE) {
        const change = changeSchema.parse(fields.slice(start, start + FIELDS_PER_CHANGE));
        if (!roots.some((root) => isBelow(root, change.path))) throw new RangeError('The path is outside the tree');
        changes.push(change);
      }
      if (changes.length > MAX_CHANGES || bytes > MAX_LISTING_BYTES) throw new RangeError('The listing is too long');
    },
  });
  return { changes, complete };
}

/** How many files are on their way at once: enough to keep both processes busy. */
export const TRANSFERS = 8;
