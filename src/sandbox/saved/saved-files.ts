import { isDeepStrictEqual } from 'node:util';
import { inParallel } from '../../common/async.ts';
import { isBelow } from '../layout.ts';
import { MAX_FILE_BYTES } from '../options.ts';
import type { Channel } from '../protocol/channel.ts';
import { type Change, listChanges, MAX_ENTRIES, TRANSFERS } from '../protocol/files.ts';
import type { PlacedFile, PlaceOptions } from '../sandbox.ts';
import { packFiles } from './packing.ts';
import { SAVED_TREE } from './restore.ts';
import { NOTHING_UNSAVED, type SavedEntry, type SavedStore, type Unsaved } from './store.ts';

const ROOTS = ['/tmp', '/root'];
/** PostgreSQL cannot index much more. */
const MAX_PATH_BYTES = 2000;
const NAMES_KEPT = 11;

/** Keeps the store in step with one sandbox's /tmp and /root. Its methods must not overlap. */
export class SavedFiles {
  readonly #channel: Channel;
  readonly #store: SavedStore;
  readonly #budgetBytes: number;
  /** What the store holds. */
  readonly #saved: Map<string, SavedEntry>;
  /** Versions of the placed files that are as the server put them. They need no saving. */
  readonly #untouched = new Map<string, string>();
  /** The supervisor reports a change once, so it waits here until a commit succeeds. */
  readonly #pending = new Map<string, Change>();
  readonly #packs: Set<string>;
  readonly #skipped = new Set<string>();
  #unsaved = NOTHING_UNSAVED;

  constructor(channel: Channel, store: SavedStore, saved: Map<string, SavedEntry>, budgetBytes: number) {
    this.#channel = channel;
    this.#store = store;
    this.#saved = saved;
    this.#budgetBytes = budgetBytes;
    this.#packs = packsOf(saved);
  }

  /** A thorough save also looks inside installed packages for edits. */
  async save(thorough: boolean): Promise<void> {
    const [{ changes, complete }, processes] = await Promise.all([
      listChanges(this.#channel, ['changes', thorough ? 'thorough' : 'quick'], ROOTS),
      this.#runningProcesses(),
    ]);
    for (const change of changes) this.#pending.set(change.path, change);
    const updates = await this.#updatesFor([...this.#pending.values()]);
    const overflow = complete ? [] : [`whatever lay beyond the first ${MAX_ENTRIES} files`];
    await this.#commit(updates, { processes, files: [...overflow, ...this.#skipped].slice(0, NAMES_KEPT) });
    for (const path of this.#pending.keys()) this.#untouched.delete(path);
    this.#pending.clear();
  }

  async place(files: PlacedFile[], { within, repair }: PlaceOptions): Promise<void> {
    if (repair && this.#untouched.size > 0) await this.save(false);
    const versionAt = (path: string): string | undefined =>
      this.#untouched.get(path) ?? (repair ? undefined : this.#saved.get(path)?.placed);
    const changed = files.filter(({ path, version }) => versionAt(path) !== version);
    const withdrawn = within === undefined ? [] : this.#withdrawn(within, files);

    await inParallel(withdrawn, TRANSFERS, async (path) => {
      await this.#channel.call(['remove', SAVED_TREE, path]);
      this.#untouched.delete(path);
    });
    await inParallel(changed, TRANSFERS, async (file) => {
      await this.#channel.call(['put', SAVED_TREE, file.path, 0o644, Date.now()], { body: await file.read() });
      this.#untouched.set(file.path, file.version);
    });
    await this.forget([...withdrawn, ...changed.map((file) => file.path)]);
  }

  /** Removes paths from the store. */
  async forget(paths: string[]): Promise<void> {
    for (const path of paths) this.#pending.delete(path);
    const stored = paths.filter((path) => this.#saved.has(path));
    await this.#commit(new Map(stored.map((path) => [path, null])), this.#unsaved);
  }

  #withdrawn(folder: string, files: PlacedFile[]): string[] {
    const listed = new Set(files.map((file) => file.path));
    const altered = [...this.#saved].filter(([, entry]) => entry.placed !== undefined).map(([path]) => path);
    return [...this.#untouched.keys(), ...altered].filter((path) => isBelow(folder, path) && !listed.has(path));
  }

  async #runningProcesses(): Promise<string[]> {
    const processes: string[] = [];
    await this.#channel.call(['background'], {
      onFrame({ fields: [, commandLine = ''] }) {
        if (processes.length < NAMES_KEPT) processes.push(commandLine.slice(0, 200));
      },
    });
    return processes.sort();
  }

  async #updatesFor(changes: Change[]): Promise<Map<string, SavedEntry | null>> {
    const updates = new Map<string, SavedEntry | null>();
    if (changes.length === 0) return updates;
    const keepable = this.#withinLimits(changes);
    const packed = await packFiles(
      { channel: this.#channel, store: this.#store, saved: this.#saved, onPack: (pack) => this.#packs.add(pack) },
      [...keepable].filter((change) => change.kind === 'file'),
    );
    for (const change of changes) {
      const entry = keepable.has(change) ? (packed.get(change.path) ?? entryWithoutContent(change)) : null;
      if (change.kind === 'file' && !entry) this.#skipped.add(change.path);
      else this.#skipped.delete(change.path);
      const placed = this.#untouched.get(change.path) ?? this.#saved.get(change.path)?.placed;
      const update: SavedEntry | null = placed === undefined ? entry : { ...(entry ?? { kind: 'deleted' }), placed };
      if (!isDeepStrictEqual(update, this.#saved.get(change.path) ?? null)) updates.set(change.path, update);
    }
    return updates;
  }

  /** Sparse files take no disk, so the disk limit alone would not bound what is stored. */
  #withinLimits(changes: Change[]): Set<Change> {
    let bytesLeft = this.#budgetBytes;
    let entriesLeft = 2 * MAX_ENTRIES;
    for (const [path, entry] of this.#saved) {
      if (this.#pending.has(path)) continue;
      entriesLeft -= 1;
      if (entry.kind === 'file') bytesLeft -= entry.size;
    }
    const keepable = new Set<Change>();
    for (const change of changes.filter(({ kind }) => kind !== 'removed').sort((a, b) => a.size - b.size)) {
      const fits = change.size <= Math.min(MAX_FILE_BYTES, bytesLeft) && keepable.size < entriesLeft;
      if (!fits || Buffer.byteLength(change.path) > MAX_PATH_BYTES) continue;
      keepable.add(change);
      if (change.kind === 'file') bytesLeft -= change.size;
    }
    return keepable;
  }

  async #commit(updates: Map<string, SavedEntry | null>, unsaved: Unsaved): Promise<void> {
    if (updates.size === 0 && isDeepStrictEqual(unsaved, this.#unsaved)) return;
    await this.#store.commit(updates, unsaved);
    this.#unsaved = unsaved;
    for (const [path, entry] of updates) {
      if (entry) this.#saved.set(path, entry);
      else this.#saved.delete(path);
    }
    await this.deleteUnusedPacks();
  }

  async deleteUnusedPacks(): Promise<void> {
    const used = packsOf(this.#saved);
    for (const pack of [...this.#packs].filter((name) => !used.has(name))) {
      await this.#store.deletePack(pack);
      this.#packs.delete(pack);
    }
  }
}

function entryWithoutContent({ kind, detail }: Change): SavedEntry | null {
  if (kind === 'link') return { kind, target: detail };
  return kind === 'folder' ? { kind } : null;
}

function packsOf(entries: Map<string, SavedEntry>): Set<string> {
  return new Set([...entries.values()].flatMap((entry) => (entry.kind === 'file' ? [entry.pack] : [])));
}
