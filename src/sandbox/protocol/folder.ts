import { posix } from 'node:path';
import { inParallel } from '../../common/async.ts';
import type { Machine } from '../backends/backend.ts';
import { isBelow } from '../layout.ts';
import { MAX_FILE_BYTES } from '../options.ts';
import type { FolderScan, MirroredFile } from '../sandbox.ts';
import { SandboxError } from '../sandbox-error.ts';
import type { Channel } from './channel.ts';
import { type Change, listChanges, MAX_ENTRIES, TRANSFERS } from './files.ts';

type Entry = Pick<Change, 'kind' | 'size' | 'detail'>;

const FOLDER: Entry = { kind: 'folder', size: 0, detail: '' };
const BATCH = 100;
const MD5 = /^[0-9a-f]{32}$/;

/** The server's picture of one folder in a sandbox. Only differences cross the channel, either way. */
export class Folder {
  readonly #machine: Machine;
  readonly #channel: Channel;
  readonly #root: string;
  /** By path relative to the root. */
  readonly #entries = new Map<string, Entry>();

  constructor(machine: Machine, channel: Channel, root: string) {
    this.#machine = machine;
    this.#channel = channel;
    this.#root = root;
  }

  async scan(): Promise<FolderScan> {
    await this.#refresh();
    const parents = parentsOf([...this.#entries.keys()]);
    const scan: FolderScan = { files: [], emptyFolders: [], skipped: [] };
    for (const [path, { kind, size, detail }] of this.#entries) {
      if (kind === 'file') scan.files.push({ path, size, md5: MD5.test(detail) ? detail : null });
      else if (kind !== 'folder') scan.skipped.push(path);
      else if (!parents.has(path)) scan.emptyFolders.push(path);
    }
    return scan;
  }

  async mirror(files: MirroredFile[], emptyFolders: string[]): Promise<void> {
    const paths = new Set([...files.map((file) => file.path), ...emptyFolders]);
    const stray = [...paths].find((path) => !isBelow(this.#root, this.#absolute(path)));
    if (stray !== undefined) throw new SandboxError('refused', `${stray} is not a path inside ${this.#root}.`);
    await this.#channel.call(['folder', this.#root, this.#root]);
    await this.#refresh();

    const folders = new Set([...parentsOf([...paths]), ...emptyFolders]);
    const unwanted = [...this.#entries.keys()].filter((path) => !paths.has(path) && !folders.has(path));
    const missing = [...folders].filter((path) => this.#entries.get(path)?.kind !== 'folder');
    const changed = files.filter(({ path, md5 }) => !this.#holds(path, md5));
    await inParallel(unwanted, TRANSFERS, (path) => this.#remove(path));
    await inParallel(missing, TRANSFERS, (path) => this.#makeFolder(path));
    const batches = Array.from({ length: Math.ceil(changed.length / BATCH) }, (_, index) =>
      changed.slice(index * BATCH, (index + 1) * BATCH),
    );
    await inParallel(batches, 2, async (batch) => {
      if (!(await this.#copy(batch))) await inParallel(batch, TRANSFERS, (file) => this.#put(file));
    });
  }

  async #refresh(): Promise<void> {
    const { changes, complete } = await listChanges(this.#channel, ['scan', this.#root, MAX_FILE_BYTES], [this.#root]);
    for (const change of changes) {
      const path = change.path.slice(this.#root.length + 1);
      if (change.kind === 'removed') this.#entries.delete(path);
      else this.#entries.set(path, change);
    }
    if (this.#entries.size > 2 * MAX_ENTRIES) this.#channel.close('The sandbox listed too many files, and was ended.');
    if (!complete) {
      const limit = MAX_ENTRIES.toLocaleString('en-US');
      throw new SandboxError('too_large', `${this.#root} holds more than ${limit} files and folders. Delete some.`);
    }
  }

  #holds(path: string, md5: string): boolean {
    const entry = this.#entries.get(path);
    return entry?.kind === 'file' && entry.detail === md5;
  }

  async #remove(path: string): Promise<void> {
    await this.#channel.call(['remove', this.#root, this.#absolute(path)]);
    this.#entries.delete(path);
  }

  async #makeFolder(path: string): Promise<void> {
    await this.#channel.call(['folder', this.#root, this.#absolute(path)]);
    this.#entries.set(path, FOLDER);
  }

  /** Has the supervisor copy files that lie on this machine. False if they must be sent. */
  async #copy(files: MirroredFile[]): Promise<boolean> {
    const localPaths = files.flatMap((file) => file.localPath ?? []);
    if (localPaths.length < files.length) return false;
    return this.#machine.lend(localPaths, async (source) => {
      const sizes = await this.#channel.call([
        'copy',
        this.#root,
        source,
        ...files.map(({ path }) => this.#absolute(path)),
      ]);
      for (const [index, { path, md5 }] of files.entries()) {
        this.#entries.set(path, { kind: 'file', size: Number(sizes[index]), detail: md5 });
      }
    });
  }

  async #put(file: MirroredFile): Promise<void> {
    const body = await file.read();
    await this.#channel.call(['put', this.#root, this.#absolute(file.path), 0o644, Date.now()], { body });
    this.#entries.set(file.path, { kind: 'file', size: body.length, detail: file.md5 });
  }

  #absolute(path: string): string {
    return `${this.#root}/${path}`;
  }
}

function parentsOf(paths: string[]): Set<string> {
  const parents = new Set<string>();
  for (const path of paths) {
    for (let parent = posix.dirname(path); parent !== '.' && !parents.has(parent); parent = posix.dirname(parent)) {
      parents.add(parent);
    }
  }
  return parents;
}
