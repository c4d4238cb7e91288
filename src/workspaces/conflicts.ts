import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import { z } from 'zod';
import { AppError } from '../platform/errors.ts';
import type { Platform } from '../platform/platform.ts';
import { conflictsOf } from './changes.ts';
import { choose } from './commit.ts';
import { readContent, storeContent } from './contents.ts';
import { mergeTexts } from './merge.ts';
import { ancestorsOf, isWithin, pathBeside, pathSchema } from './paths.ts';
import { type Staging, withStaging } from './staging.ts';
import type { Entry } from './tables.ts';
import { MAX_TEXT_BYTES } from './text.ts';
import { contentOf, type Edits, FOLDER, isFile, type Layers, loadLayers } from './tree.ts';
import type { Checkout } from './workspace-row.ts';

export const resolutionSchema = z.object({
  path: pathSchema,
  keep: z
    .enum(['mine', 'theirs', 'both', 'merged'])
    .describe('both: yours gets a new name. merged: for text whose two sets of edits touch different lines'),
  theirs: z
    .string()
    .optional()
    .describe('The SHA-256 of the shared file that you looked at. If it has changed again, nothing is done'),
});

/** The result stays staged: nothing is shared until it is committed. */
export async function resolveConflict(
  platform: Platform,
  checkout: Checkout,
  resolution: z.infer<typeof resolutionSchema>,
): Promise<void> {
  const { path, keep, theirs } = resolution;
  const seen = await loadLayers(platform.db, checkout);
  if (!conflictsOf(seen).has(path)) throw new AppError('not_found', `There is no conflict at ${path}.`);
  const merged = keep === 'merged' ? await merge(platform, checkout, seen, path) : null;

  await withStaging(platform, checkout, async (staging) => {
    const { shared, staged } = staging.layers;
    const mine = staged.get(path);
    const expected = [theirs ?? contentOf(seen.shared.get(path)), contentOf(seen.staged.get(path)?.entry)];
    if (!mine || expected.join() !== [contentOf(shared.get(path)), contentOf(mine.entry)].join()) {
      throw new AppError('conflict', `${path} has changed again. Look at it once more.`);
    }
    if (keep === 'theirs') await staging.unstage([...choose(staging.layers, [path], 'discard')]);
    else if (keep === 'both') await keepBoth(staging, path);
    else await keepMine(staging, path, merged ?? mine.entry);
  });
}

/** Whatever stands in its way is staged for deletion, where it can be seen. */
async function keepMine(staging: Staging, path: string, entry: Entry | null): Promise<void> {
  const { shared, staged } = staging.layers;
  const edits: Edits = new Map();
  if (isFile(entry)) for (const other of shared.keys()) if (isWithin(path, other)) edits.set(other, null);
  if (entry) for (const folder of ancestorsOf(path)) if (isFile(shared.get(folder))) edits.set(folder, FOLDER);
  const byAgent = staged.get(path)?.byAgent;
  await staging.stage(edits.set(path, entry), { byAgent, baseOf: (each) => contentOf(shared.get(each)) });
}

async function keepBoth(staging: Staging, path: string): Promise<void> {
  const { shared, staged } = staging.layers;
  const contested = ancestorsOf(path).find((folder) => isFile(shared.get(folder))) ?? path;
  const copy = pathBeside(contested, [...shared.keys(), ...staged.keys()]);
  const mine = [...staged].filter(([each]) => isWithin(contested, each));
  const edits: Edits = new Map(
    mine.flatMap(([each, { entry }]) => (entry ? [[copy + each.slice(contested.length), entry]] : [])),
  );
  if (edits.size === 0) throw new AppError('invalid_input', 'You deleted this file, so there is only one to keep.');
  await staging.unstage(mine.map(([each]) => each));
  await staging.stage(edits, { byAgent: staged.get(path)?.byAgent });
}

async function merge(
  platform: Platform,
  { workspace }: Checkout,
  { shared, staged }: Layers,
  path: string,
): Promise<Entry> {
  const refuse = (reason: string): AppError =>
    new AppError('conflict', `${posix.basename(path)} cannot be merged: ${reason}. Keep one version, or both.`);
  async function textAt(content: string | null | undefined): Promise<string> {
    if (!content || content === FOLDER.content) throw refuse('the two have no common earlier version');
    const bytes = await readContent(platform, workspace, content);
    if (bytes.length > MAX_TEXT_BYTES || !isUtf8(bytes) || bytes.includes(0))
      throw refuse('it is not plain text of up to 8 MB');
    return bytes.toString();
  }
  const mine = staged.get(path);
  const text = await mergeTexts(
    await textAt(mine?.base),
    await textAt(contentOf(mine?.entry)),
    await textAt(contentOf(shared.get(path))),
  );
  if (text === null) throw refuse('you both changed the same lines');
  return storeContent(platform, workspace, Buffer.from(text));
}
