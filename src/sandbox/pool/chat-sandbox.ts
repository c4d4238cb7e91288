import { inParallel, oneAtATime } from '../../common/async.ts';
import type { Platform } from '../../platform/platform.ts';
import { readSetting } from '../../platform/settings.ts';
import type { Machine } from '../backends/backend.ts';
import { type Host, superviseMachine } from '../confinement/supervisor.ts';
import { absolutePath, isBelow, PARSED } from '../layout.ts';
import { HostLog } from '../network/host-log.ts';
import { accessOf } from '../network/policy.ts';
import { createProxy, type SandboxProxy } from '../network/proxy.ts';
import type { Channel } from '../protocol/channel.ts';
import { readFile, TRANSFERS } from '../protocol/files.ts';
import { Folder } from '../protocol/folder.ts';
import { runInSandbox } from '../protocol/run.ts';
import type {
  ChatNetwork,
  FolderScan,
  MirroredFile,
  PlacedFile,
  PlaceOptions,
  RunRequest,
  RunResult,
  Sandbox,
  SandboxRequest,
} from '../sandbox.ts';
import { SandboxError } from '../sandbox-error.ts';
import { restartNotice, restore } from '../saved/restore.ts';
import { SavedFiles } from '../saved/saved-files.ts';
import { SavedStore } from '../saved/store.ts';
import { sandboxSetting } from '../settings.ts';

interface Parts {
  machine: Machine;
  channel: Channel;
  proxy: SandboxProxy;
  network: ChatNetwork;
  store: SavedStore;
  files: SavedFiles;
  hostLog: HostLog;
}

/** Gives a blank machine to a chat and restores its files. `notice` is null for the chat's first. */
export async function startChatSandbox(
  platform: Platform,
  host: Host,
  machine: Machine,
  { chatId, organisationId, network: asked }: SandboxRequest,
): Promise<{ sandbox: ChatSandbox; notice: string | null }> {
  const network = { ...asked };
  const store = new SavedStore(platform, chatId);
  const hostLog = new HostLog(platform.db, chatId);
  const proxy = createProxy(host.network, {
    access: async () => accessOf(await readSetting(platform, organisationId, sandboxSetting), network),
    onVisit: (destination, allowed) => hostLog.add(destination, allowed),
  });
  try {
    const [channel, earlier] = await Promise.all([superviseMachine(host, machine, proxy), store.claim(organisationId)]);
    const entries = earlier?.entries ?? new Map();
    const lost = await restore(channel, store, entries);
    const files = new SavedFiles(channel, store, entries, host.limits.diskBytes);
    await files.forget(lost);
    const sandbox = new ChatSandbox({ machine, channel, proxy, network, store, files, hostLog });
    return { sandbox, notice: earlier && restartNotice(earlier, lost) };
  } catch (error) {
    await machine.destroy();
    throw error;
  }
}

export class ChatSandbox implements Sandbox {
  /** Resolves when it has ended, for whatever reason, and its machine is gone. */
  readonly ended: Promise<void>;
  readonly #parts: Parts;
  readonly #inTurn = oneAtATime();
  readonly #folders = new Map<string, Folder>();
  /** Versions of the files under /parsed. */
  readonly #parsed = new Map<string, string>();

  constructor(parts: Parts) {
    this.#parts = parts;
    this.ended = parts.channel.closed.then(() => parts.machine.destroy());
  }

  get alive(): boolean {
    return this.#parts.channel.open;
  }

  async run(request: RunRequest): Promise<RunResult> {
    const { channel, machine } = this.#parts;
    const kills = (): number => machine.memoryKills?.() ?? 0;
    const before = kills();
    const result = await runInSandbox(channel, request);
    // The supervisor cannot tell the kernel's kill from any other.
    return result.ending === 'exited' && kills() > before ? { ...result, ending: 'memory_limit' } : result;
  }

  async readFile(path: string, { maxBytes }: { maxBytes: number }): Promise<Buffer> {
    return readFile(this.#parts.channel, absolutePath(path), Math.floor(maxBytes));
  }

  async writeFile(path: string, content: Uint8Array | string): Promise<void> {
    const body = typeof content === 'string' ? Buffer.from(content) : content;
    await this.#parts.channel.call(['write', absolutePath(path)], { body });
  }

  async makeDirectory(path: string): Promise<void> {
    await this.#parts.channel.call(['make_directory', absolutePath(path)]);
  }

  async place(files: PlacedFile[], options: PlaceOptions = {}): Promise<void> {
    const parsed = files.filter(({ path }) => isBelow(PARSED, path));
    const writable = files.filter(({ path }) => !isBelow(PARSED, path));
    const stray = writable.find(({ path }) => !isBelow('/tmp', path));
    if (stray) throw new SandboxError('refused', `${stray.path} is not a path under /tmp or ${PARSED}.`);
    const within = options.within && absolutePath(options.within);
    await this.#inTurn('parsed', () => this.#placeParsed(parsed, within));
    await this.#withSavedFiles((saved) => saved.place(writable, { ...options, within }));
  }

  mirror(folder: string, files: MirroredFile[], emptyFolders: string[] = []): Promise<void> {
    return this.#withFolder(folder, (found) => found.mirror(files, emptyFolders));
  }

  scan(folder: string): Promise<FolderScan> {
    return this.#withFolder(folder, (found) => found.scan());
  }

  async save(thorough = false): Promise<void> {
    await this.#withSavedFiles((saved) => saved.save(thorough));
    await this.#parts.hostLog.flush();
  }

  setNetwork({ sensitive, opened }: ChatNetwork): void {
    const { network, proxy } = this.#parts;
    if (network.sensitive === sensitive && network.opened === opened) return;
    Object.assign(network, { sensitive, opened });
    proxy.disconnect();
  }

  /** Starts or stops the fork server. */
  setWarm(warm: boolean): void {
    this.#parts.channel.notify([warm ? 'warm' : 'cool']);
  }

  /** False once another sandbox, perhaps on another machine, has taken the chat over. */
  isCurrent(): Promise<boolean> {
    return this.#parts.store.isHeld();
  }

  /** Saves, then ends. */
  async retire(): Promise<void> {
    try {
      await this.save(true);
      await this.#parts.store.release();
    } finally {
      await this.end();
    }
  }

  end(): Promise<void> {
    this.#parts.channel.close(
      'The sandbox was ended. A command that was running did not finish, and was not run again.',
    );
    return this.ended;
  }

  #withSavedFiles(work: (saved: SavedFiles) => Promise<void>): Promise<void> {
    const { files, channel } = this.#parts;
    return this.#inTurn('saved', () =>
      work(files).catch(async (error: unknown) => {
        if (error instanceof SandboxError && error.code === 'ended') {
          channel.close(error.message);
          await files.deleteUnusedPacks();
        }
        throw error;
      }),
    );
  }

  async #withFolder<Result>(path: string, work: (folder: Folder) => Promise<Result>): Promise<Result> {
    const root = absolutePath(path);
    const folder = this.#folders.get(root) ?? new Folder(this.#parts.machine, this.#parts.channel, root);
    this.#folders.set(root, folder);
    return this.#inTurn(root, () => work(folder));
  }

  async #placeParsed(files: PlacedFile[], within: string | undefined): Promise<void> {
    const { machine } = this.#parts;
    const relative = (path: string): string => path.slice(PARSED.length + 1);
    const listed = new Set(files.map(({ path }) => path));
    const withdrawn = [...this.#parsed.keys()].filter((path) => within && isBelow(within, path) && !listed.has(path));
    const changed = files.filter(({ path, version }) => this.#parsed.get(path) !== version);
    await inParallel(withdrawn, TRANSFERS, async (path) => {
      await machine.removeParsed(relative(path));
      this.#parsed.delete(path);
    });
    await inParallel(changed, TRANSFERS, async (file) => {
      const content = await file.read();
      // Writing now would bring back a folder that has been removed.
      if (!this.alive) throw new SandboxError('ended', 'The sandbox has ended.');
      await machine.writeParsed(relative(file.path), content);
      this.#parsed.set(file.path, file.version);
    });
  }
}
