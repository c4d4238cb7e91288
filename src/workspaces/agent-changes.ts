import { z } from 'zod';
import type { Db } from '../platform/database/tables.ts';
import type { Platform } from '../platform/platform.ts';
import { assertUnchanged, type Fields } from '../platform/stale.ts';
import { type Change, describeEdits, filesAmong } from './changes.ts';
import { choose } from './commit.ts';
import { withStaging } from './staging.ts';
import { beforeAgent, editsBetween, type Layers, loadDisplaced, overlay } from './tree.ts';
import type { Checkout } from './workspace-row.ts';

export const agentVerdictSchema = z
  .enum(['keep', 'undo'])
  .describe('keep: they become your own staged changes. undo: what you had staged comes back');

/** What the agent did to the files as the person had them, uploads and all. */
export async function agentChangesOf(db: Db, checkout: Checkout, layers: Layers): Promise<Change[]> {
  const displaced = await loadDisplaced(db, checkout);
  if (displaced.size === 0 && ![...layers.staged.values()].some(({ byAgent }) => byAgent)) return [];
  const own = overlay(beforeAgent(layers, displaced));
  return describeEdits(own, editsBetween(own, overlay(layers)));
}

interface Review {
  verdict: z.infer<typeof agentVerdictSchema>;
  /** By default, all of the agent's changes. */
  paths?: string[];
  seen?: Fields;
}

export function reviewAgentChanges(
  platform: Platform,
  checkout: Checkout,
  { verdict, paths, seen }: Review,
): Promise<void> {
  return withStaging(platform, checkout, async (staging) => {
    const { layers, trx } = staging;
    const own = beforeAgent(layers, await loadDisplaced(trx, checkout));
    const shared = overlay(own);
    const edits = editsBetween(shared, overlay(layers));
    assertUnchanged(seen, { files: filesAmong(describeEdits(shared, edits), paths) });

    // The agent's edits lie on the person's files as staged changes lie on the shared ones.
    const staged = new Map([...edits].map(([path, entry]) => [path, { entry, base: null, byAgent: true }]));
    const chosen = [...choose({ shared, staged }, paths, verdict === 'keep' ? 'commit' : 'discard')];
    const { staged: result } = verdict === 'keep' ? layers : own;
    await staging.unstage(chosen);
    await staging.stage(
      new Map(chosen.filter((path) => result.has(path)).map((path) => [path, result.get(path)?.entry ?? null])),
      {
        baseOf: (path) => result.get(path)?.base ?? null,
      },
    );
  });
}
