import { z } from 'zod';
import { contentTypeOf } from '../assets/assets.ts';
import type { Db } from '../platform/database/tables.ts';
import { AppError, notFound } from '../platform/errors.ts';
import type { Platform } from '../platform/platform.ts';
import { kindSchema } from './changes.ts';
import { storeContent } from './contents.ts';
import { refuseTooLarge, roomProblem, sizeProblem, type Usage } from './limits.ts';
import { ancestorsOf, byPath, isWithin, pathProblem } from './paths.ts';
import { type Staging, withStaging } from './staging.ts';
import type { Entry } from './tables.ts';
import { contentOf, type Edits, FOLDER, isFile, isFolder, loadTree, overlay, type Tree, type View } from './tree.ts';
import type { Checkout } from './workspace-row.ts';

export const entrySchema = z.object({
  path: z.string(),
  kind: kindSchema,
  size: z.int(),
  sha256: z.string().nullable(),
  mime_type: z.string().nullable(),
});
type EntryView = z.infer<typeof entrySchema>;

export function viewEntry(path: string, entry: Entry): EntryView {
  if (isFolder(entry)) return { path, kind: 'folder', size: 0, sha256: null, mime_type: null };
  return { path, kind: 'file', size: entry.size, sha256: entry.content, mime_type: contentTypeOf(path) };
}

export async function listEntries(db: Db, checkout: Checkout, version?: number): Promise<EntryView[]> {
  return [...(await loadTree(db, checkout, { version }))].map(([path, entry]) => viewEntry(path, entry)).sort(byPath);
}

export async function getFile(db: Db, checkout: Checkout, path: string, view: View = {}): Promise<Entry> {
  const entry = (await loadTree(db, checkout, { ...view, paths: [path] })).get(path);
  if (!isFile(entry)) throw notFound('file');
  return entry;
}

/** With `replaces`, it is refused unless the file there still has that SHA-256. */
export async function putFile(
  platform: Platform,
  checkout: Checkout,
  file: { path: string; bytes: Uint8Array; replaces?: string },
): Promise<EntryView> {
  const { path, bytes, replaces } = file;
  refuseTooLarge(path, sizeProblem(bytes.length));
  const entry = await storeContent(platform, checkout.workspace, bytes);
  await add(platform, checkout, path, entry, (there) => {
    if (isFolder(there)) throw new AppError('conflict', `${path} is a folder. Choose another name.`);
    if (replaces !== undefined && replaces !== contentOf(there)) {
      throw new AppError('conflict', `${path} has changed since you read it. Read it again.`);
    }
  });
  return viewEntry(path, entry);
}

export function makeFolder(platform: Platform, checkout: Checkout, path: string): Promise<void> {
  return add(platform, checkout, path, FOLDER, (there) => {
    if (isFile(there)) throw new AppError('conflict', `${path} is a file. Choose another name.`);
  });
}

function add(
  platform: Platform,
  checkout: Checkout,
  path: string,
  entry: Entry,
  check: (there?: Entry) => void,
): Promise<void> {
  async function work(staging: Staging): Promise<void> {
    const tree = overlay(staging.layers);
    const there = tree.get(path);
    check(there);
    const edits = foldersFor(tree, path).set(path, entry);
    const usage = await usageOf(staging);
    const entries = usage.entries + edits.size - Number(there !== undefined);
    refuseTooLarge(path, roomProblem({ entries, bytes: usage.bytes + entry.size - (there?.size ?? 0) }));
    if (entry.content !== contentOf(there)) await staging.stage(edits);
  }
  return withStaging(platform, checkout, work, [...ancestorsOf(path), path]);
}

/** The missing folders on the way to a path. */
function foldersFor(tree: Tree, path: string): Edits {
  const file = ancestorsOf(path).find((ancestor) => isFile(tree.get(ancestor)));
  if (file) throw new AppError('conflict', `${file} is a file, so nothing can go inside it.`);
  return new Map(ancestorsOf(path).flatMap((folder) => (tree.has(folder) ? [] : [[folder, FOLDER]])));
}

/** Counted by the database, since a folder's upload asks once for each file. */
async function usageOf({ trx, checkout }: Staging): Promise<Usage> {
  const { id } = checkout.workspace;
  const staged = trx
    .selectFrom('workspace_changes')
    .where('workspace_id', '=', id)
    .where('person_id', '=', checkout.personId);
  const untouched = trx
    .selectFrom('workspace_entries')
    .where('workspace_id', '=', id)
    .where('removed_in', 'is', null)
    .where('path', 'not in', staged.select('path'));
  const sizes = staged.where('content', 'is not', null).select('size').unionAll(untouched.select('size'));
  const { entries, bytes } = await trx
    .selectFrom(sizes.as('sizes'))
    .select(({ fn }) => [fn.countAll().as('entries'), fn.sum('size').as('bytes')])
    .executeTakeFirstOrThrow();
  return { entries: Number(entries), bytes: Number(bytes) };
}

/** A file, or a folder with all that it holds. */
export function removePath(platform: Platform, checkout: Checkout, path: string): Promise<void> {
  return withStaging(platform, checkout, (staging) =>
    staging.stage(new Map(entriesWithin(overlay(staging.layers), path).map(([each]) => [each, null]))),
  );
}

/** Also renames. It never replaces anything. */
export function movePath(platform: Platform, checkout: Checkout, from: string, to: string): Promise<void> {
  return withStaging(platform, checkout, async (staging) => {
    const tree = overlay(staging.layers);
    const moved = entriesWithin(tree, from);
    if (tree.has(to)) throw new AppError('conflict', `${to} already exists. Choose another name.`);
    if (isWithin(from, to)) throw new AppError('invalid_input', `${from} cannot be moved into itself.`);
    const edits = foldersFor(tree, to);
    for (const [path, entry] of moved) {
      const target = to + path.slice(from.length);
      const problem = pathProblem(target);
      if (problem) throw new AppError('invalid_input', `${path} cannot be moved there. ${problem}`);
      edits.set(path, null).set(target, entry);
    }
    await staging.stage(edits);
  });
}

export function entriesWithin(tree: Tree, folder: string): [string, Entry][] {
  if (!tree.has(folder)) throw notFound('file or folder');
  return [...tree].filter(([path]) => isWithin(folder, path));
}
