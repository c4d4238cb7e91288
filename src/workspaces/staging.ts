import type { Db } from '../platform/database/tables.ts';
import type { Platform } from '../platform/platform.ts';
import { inBatches } from './batches.ts';
import { sweepLater } from './contents.ts';
import { indexLater } from './search/indexing.ts';
import { contentOf, type Edits, type Layers, loadLayers } from './tree.ts';
import { type Checkout, changeWorkspace } from './workspace-row.ts';

export interface StageOptions {
  byAgent?: boolean;
  /** The shared content that an edit was made from. By default, that of an earlier change there, or else today's. */
  baseOf?(path: string): string | null;
}

/** A person's staging area, while nobody else can change the workspace. */
export class Staging {
  readonly trx: Db;
  readonly checkout: Checkout;
  /** As they were when it was opened. */
  readonly layers: Layers;
  readonly #platform: Platform;

  constructor(platform: Platform, trx: Db, checkout: Checkout, layers: Layers) {
    this.#platform = platform;
    this.trx = trx;
    this.checkout = checkout;
    this.layers = layers;
  }

  async stage(
    edits: Edits,
    { byAgent = false, baseOf = (path) => this.baseOf(path) }: StageOptions = {},
  ): Promise<void> {
    const { workspace, personId } = this.checkout;
    const owner = { workspace_id: workspace.id, person_id: personId, by_agent: Number(byAgent) };
    const rows = [...edits].flatMap(([path, entry]) => {
      const [content, base] = [contentOf(entry), baseOf(path)];
      // Removing what only this person had must not remove what someone else has since put there.
      const changesNothing = content === contentOf(this.layers.shared.get(path)) || (content === null && base === null);
      return changesNothing ? [] : { ...owner, path, content, md5: entry?.md5 ?? '', size: entry?.size ?? 0, base };
    });
    const paths = [...edits.keys()];
    if (byAgent) await this.#displace(paths.filter((path) => this.layers.staged.get(path)?.byAgent === false));
    else await this.#delete('workspace_displaced', paths, personId);
    await this.#delete(
      'workspace_changes',
      paths.filter((path) => this.layers.staged.has(path)),
      personId,
    );
    for (const batch of inBatches(rows)) await this.trx.insertInto('workspace_changes').values(batch).execute();
    await indexLater(this.#platform, this.trx, workspace);
  }

  async unstage(paths: string[], personId = this.checkout.personId): Promise<void> {
    await this.#delete('workspace_changes', paths, personId);
    await this.#delete('workspace_displaced', paths, personId);
  }

  async #displace(paths: string[]): Promise<void> {
    const { workspace, personId } = this.checkout;
    const own = this.trx
      .selectFrom('workspace_changes')
      .selectAll()
      .where('workspace_id', '=', workspace.id)
      .where('person_id', '=', personId);
    for (const batch of inBatches(paths)) {
      const rows = await own.where('path', 'in', batch).execute();
      if (rows.length > 0) await this.trx.insertInto('workspace_displaced').values(rows).execute();
    }
  }

  async #delete(table: 'workspace_changes' | 'workspace_displaced', paths: string[], personId: string): Promise<void> {
    const { workspace } = this.checkout;
    const own = this.trx.deleteFrom(table).where('workspace_id', '=', workspace.id).where('person_id', '=', personId);
    let deleted = 0n;
    for (const batch of inBatches(paths))
      deleted += (await own.where('path', 'in', batch).executeTakeFirst()).numDeletedRows;
    if (deleted > 0n) await sweepLater(this.#platform, this.trx, workspace);
  }

  baseOf(path: string): string | null {
    const earlier = this.layers.staged.get(path);
    return earlier ? earlier.base : contentOf(this.layers.shared.get(path));
  }
}

/** Runs `work` atomically. With `paths`, only those are loaded, and only those may be staged. */
export function withStaging<Result>(
  platform: Platform,
  { workspace, personId }: Checkout,
  work: (staging: Staging) => Promise<Result>,
  paths?: string[],
): Promise<Result> {
  return changeWorkspace(platform, workspace, async (trx, current) => {
    const checkout = { workspace: current, personId };
    return work(new Staging(platform, trx, checkout, await loadLayers(trx, checkout, paths)));
  });
}
