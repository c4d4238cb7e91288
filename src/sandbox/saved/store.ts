import '../tables.ts';
import type { Db } from '../../platform/database/tables.ts';
import { newId, sha256 } from '../../platform/ids.ts';
import type { Platform } from '../../platform/platform.ts';
import { timestamp } from '../../platform/time.ts';
import { SandboxError } from '../sandbox-error.ts';

/** Small files that change together share a blob, their pack, so that `pip install` is a few writes and not thousands. */
export interface SavedFile {
  kind: 'file';
  sha256: string;
  size: number;
  mode: number;
  modified: number;
  pack: string;
  offset: number;
}

export type SavedEntry = (SavedFile | { kind: 'link'; target: string } | { kind: 'folder' } | { kind: 'deleted' }) & {
  /** The version that the server placed at this path before the sandbox changed or deleted it. */
  placed?: string;
};

/** What a new sandbox would not get back. */
export interface Unsaved {
  processes: string[];
  files: string[];
}

export interface EarlierSandbox {
  entries: Map<string, SavedEntry>;
  unsaved: Unsaved;
  endedInOrder: boolean;
}

export const NOTHING_UNSAVED: Unsaved = { processes: [], files: [] };
const ROWS_PER_STATEMENT = 1000;

/**
 * One sandbox's right to a chat's saved files. Claiming them takes that right from any earlier sandbox, so a worker
 * that was only paused cannot write over its successor.
 */
export class SavedStore {
  readonly holder = newId('sandbox');
  readonly #platform: Platform;
  readonly #chatId: string;

  constructor(platform: Platform, chatId: string) {
    this.#platform = platform;
    this.#chatId = chatId;
  }

  /** Null for a chat's first sandbox. */
  claim(organisationId: string): Promise<EarlierSandbox | null> {
    const claimed = { holder: this.holder, unsaved: JSON.stringify(NOTHING_UNSAVED) };
    return this.#platform.db.transaction().execute(async (trx) => {
      const earlier = await trx.selectFrom('sandboxes').selectAll().where('id', '=', this.#chatId).executeTakeFirst();
      await trx
        .insertInto('sandboxes')
        .values({ id: this.#chatId, organisation_id: organisationId, created_at: timestamp(), ...claimed })
        .onConflict((conflict) => conflict.column('id').doUpdateSet(claimed))
        .execute();
      if (!earlier) return null;
      const rows = await trx.selectFrom('sandbox_files').selectAll().where('sandbox_id', '=', this.#chatId).execute();
      return {
        entries: new Map(rows.map(({ path, entry }) => [path, JSON.parse(entry)])),
        unsaved: JSON.parse(earlier.unsaved),
        endedInOrder: earlier.holder === null,
      };
    });
  }

  async isHeld(): Promise<boolean> {
    const query = this.#platform.db.selectFrom('sandboxes').select('holder').where('id', '=', this.#chatId);
    return (await query.executeTakeFirst())?.holder === this.holder;
  }

  /** All or nothing. A null entry removes the path. */
  commit(updates: Map<string, SavedEntry | null>, unsaved: Unsaved): Promise<void> {
    return this.#platform.db.transaction().execute(async (trx) => {
      if (!(await this.#updateIfHeld(trx, { unsaved: JSON.stringify(unsaved) }))) {
        throw new SandboxError(
          'ended',
          'This sandbox has been dropped or replaced, so its last changes were not kept.',
        );
      }
      const all = [...updates];
      for (let start = 0; start < all.length; start += ROWS_PER_STATEMENT) {
        await this.#replaceRows(trx, all.slice(start, start + ROWS_PER_STATEMENT));
      }
    });
  }

  async release(): Promise<void> {
    await this.#updateIfHeld(this.#platform.db, { holder: null });
  }

  /** Named by content and by holder, so that one sandbox never deletes a pack that another has just written. */
  async putPack(content: Buffer): Promise<string> {
    const pack = `${this.holder}-${sha256(content)}`;
    await this.#platform.blobs.put(packFolder(this.#chatId) + pack, content);
    return pack;
  }

  getPack(pack: string): Promise<Buffer> {
    return this.#platform.blobs.get(packFolder(this.#chatId) + pack);
  }

  deletePack(pack: string): Promise<void> {
    return this.#platform.blobs.delete(packFolder(this.#chatId) + pack);
  }

  async #updateIfHeld(db: Db, values: { holder?: null; unsaved?: string }): Promise<boolean> {
    const update = db.updateTable('sandboxes').set(values).where('id', '=', this.#chatId);
    return (await update.where('holder', '=', this.holder).executeTakeFirst()).numUpdatedRows > 0n;
  }

  async #replaceRows(trx: Db, updates: [string, SavedEntry | null][]): Promise<void> {
    const paths = updates.map(([path]) => path);
    await trx.deleteFrom('sandbox_files').where('sandbox_id', '=', this.#chatId).where('path', 'in', paths).execute();
    const rows = updates.flatMap(([path, entry]) =>
      entry ? [{ sandbox_id: this.#chatId, path, entry: JSON.stringify(entry) }] : [],
    );
    if (rows.length > 0) await trx.insertInto('sandbox_files').values(rows).execute();
  }
}

/** Takes the right to write from whichever machine has it. */
export async function revokeHolder({ db }: Platform, chatId: string): Promise<void> {
  await db.updateTable('sandboxes').set({ holder: null }).where('id', '=', chatId).execute();
}

export async function deleteSavedFiles({ db, blobs }: Platform, chatId: string): Promise<void> {
  await db.deleteFrom('sandboxes').where('id', '=', chatId).execute();
  await blobs.deleteAll(packFolder(chatId));
}

function packFolder(chatId: string): string {
  return `sandboxes/${chatId}/`;
}
