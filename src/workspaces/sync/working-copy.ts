import { inParallel, oneAtATime } from '../../common/async.ts';
import { hasConvertibleName } from '../../documents/markdown/formats.ts';
import type { MirroredFile, Sandbox } from '../../sandbox/sandbox.ts';
import { SandboxError } from '../../sandbox/sandbox-error.ts';
import { storeContent } from '../contents.ts';
import { MAX_FILE_BYTES } from '../limits.ts';
import type { Parsers } from '../parsed/parsed-cache.ts';
import type { SandboxSource } from '../parsed/parsed-folder.ts';
import { type Staging, withStaging } from '../staging.ts';
import type { Entry } from '../tables.ts';
import { sourceOf } from '../text.ts';
import { contentOf, type Edits, FOLDER, isFile, isFolder, type Layers, loadLayers, overlay } from '../tree.ts';
import type { Checkout } from '../workspace-row.ts';
import { compare, type Difference, isPythonCache, type Refusal } from './differences.ts';
import { stepAside } from './step-aside.ts';
import { StoredFile } from './stored-file.ts';

const WORKSPACE_ROOT = '/root/workspace';
const TRANSFERS = 4;
const NAMED_IN_NOTICE = 5;

/** A person's view of a workspace, inside one sandbox for one turn. */
export class WorkingCopy {
  readonly #parsers: Parsers;
  readonly #checkout: Checkout;
  readonly #sandbox: Sandbox;
  readonly #inTurn = oneAtATime();
  /** What the sandbox held when it was last hydrated or synced. Changes are measured from this, not from today's view. */
  #known = new Map<string, Entry>();
  #hydrated: Layers = { shared: new Map(), staged: new Map() };
  #lastSeen = new Set<string>();
  readonly #copies = new Map<string, string>();
  readonly #refusals = new Map<string, string>();
  readonly #reported = new Set<string>();

  constructor(parsers: Parsers, checkout: Checkout, sandbox: Sandbox) {
    this.#parsers = parsers;
    this.#checkout = checkout;
    this.#sandbox = sandbox;
  }

  /** Makes the sandbox's folder equal the person's view, sending only what it lacks. */
  async hydrate(): Promise<void> {
    const { platform } = this.#parsers;
    const { workspace } = this.#checkout;
    this.#hydrated = await loadLayers(platform.db, this.#checkout);
    this.#known = overlay(this.#hydrated);
    const files: MirroredFile[] = [];
    const folders: string[] = [];
    for (const [path, entry] of this.#known) {
      if (isPythonCache(path)) this.#known.delete(path);
      else if (isFolder(entry)) folders.push(path);
      else files.push(new StoredFile(platform, workspace, path, entry));
    }
    await this.#sandbox.mirror(WORKSPACE_ROOT, files, folders);
  }

  /** Stages what has changed in the sandbox. */
  sync(): Promise<void> {
    return this.#inTurn('sync', async () => {
      const { differences, refusals } = compare(this.#known, await this.#sandbox.scan(WORKSPACE_ROOT));
      for (const refusal of refusals) this.#refuse(refusal);
      await this.#stage(differences);
    });
  }

  /** For use while a command runs: stages only what has stood still since the last checkpoint. */
  checkpoint(): Promise<void> {
    return this.#inTurn('sync', async () => {
      const { differences } = compare(this.#known, await this.#sandbox.scan(WORKSPACE_ROOT));
      const earlier = this.#lastSeen;
      this.#lastSeen = new Set(differences.map((difference) => JSON.stringify(difference)));
      await this.#stage(differences.filter((difference) => earlier.has(JSON.stringify(difference))));
    });
  }

  /** What the person and the model have yet to hear: what was not staged, and what was staged under another name. */
  takeNotices(): string[] {
    const refused = [...new Set(this.#refusals.values())].map((reason) => {
      const paths = [...this.#refusals].flatMap(([path, why]) => (why === reason ? path : []));
      const more = paths.length > NAMED_IN_NOTICE ? ` and ${paths.length - NAMED_IN_NOTICE} more` : '';
      return `Not saved to the workspace: ${paths.slice(0, NAMED_IN_NOTICE).join(', ')}${more}. ${reason}`;
    });
    const copied = [...this.#copies].map(
      ([path, copy]) =>
        `${path} was also changed outside this chat meanwhile, so this chat’s version is staged as ${copy}.`,
    );
    this.#refusals.clear();
    const notices = [...refused, ...copied].filter((notice) => !this.#reported.has(notice));
    for (const notice of notices) this.#reported.add(notice);
    return notices;
  }

  /** The files that have Markdown. */
  sources(): SandboxSource[] {
    return [...this.#known]
      .filter(([path, entry]) => hasConvertibleName(path) && isFile(entry))
      .map(([path, { content }]) => ({
        ...sourceOf(this.#parsers, this.#checkout.workspace, content),
        path: `${WORKSPACE_ROOT}/${path}`,
      }));
  }

  async #stage(differences: Difference[]): Promise<void> {
    const edits = await this.#fetch(differences);
    if (edits.size === 0) return;
    await withStaging(this.#parsers.platform, this.#checkout, (staging) =>
      staging.stage(stepAside(edits, this.#known, staging.layers, this.#copies), {
        byAgent: true,
        baseOf: (path) => this.#baseOf(staging, path),
      }),
    );
    for (const [path, entry] of edits) {
      if (entry) this.#known.set(path, entry);
      else this.#known.delete(path);
    }
  }

  /** Stores the changed files. One that cannot be read is left out, and the rest go on. */
  async #fetch(differences: Difference[]): Promise<Edits> {
    const edits: Edits = new Map();
    await inParallel(differences, TRANSFERS, async ({ path, found }) => {
      if (found !== 'file') return edits.set(path, found === 'folder' ? FOLDER : null);
      try {
        const bytes = await this.#sandbox.readFile(`${WORKSPACE_ROOT}/${path}`, { maxBytes: MAX_FILE_BYTES });
        return edits.set(path, await storeContent(this.#parsers.platform, this.#checkout.workspace, bytes));
      } catch (error) {
        if (!(error instanceof SandboxError)) throw error;
        return error.code === 'not_found' || this.#refuse({ path, reason: error.message });
      }
    });
    return edits;
  }

  /** What the agent started from, so that a colleague's commit during the turn shows as a conflict. */
  #baseOf(staging: Staging, path: string): string | null {
    if (staging.layers.staged.has(path)) return staging.baseOf(path);
    const hydrated = this.#hydrated.staged.get(path);
    const base = hydrated ? hydrated.base : contentOf(this.#hydrated.shared.get(path));
    // If something was committed here meanwhile, it conflicts unless it is what the sandbox already held.
    return contentOf(staging.layers.shared.get(path)) === base ? base : contentOf(this.#known.get(path));
  }

  #refuse({ path, reason }: Refusal): void {
    this.#refusals.set(path, reason);
  }
}
