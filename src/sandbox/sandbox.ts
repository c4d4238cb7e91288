import type { SandboxStatus } from './status.ts';

/** What the rest of the server knows of sandboxes. Paths are the sandbox's own; relative ones start at /tmp. */

export interface Sandboxes {
  /** The chat's sandbox, started and restored if need be. Waits its turn when too many are in use. */
  acquire(request: SandboxRequest): Promise<Lease>;
  /** Loads the data libraries in the background, so that the chat's next script starts at once. Starts no sandbox. */
  warm(chatId: string): void;
  /** Whether the chat's sandbox is running in this process. */
  has(chatId: string): boolean;
  /** Ends the sandbox now, even in mid-command. Its files come back with the next one. */
  drop(chatId: string): Promise<void>;
  /** Ends the sandbox and deletes its saved files and its log of hosts. */
  forget(chatId: string): Promise<void>;
  /** Builds the organisation's snapshot ahead of need, or the plain one for `null`. */
  prepare(organisationId: string | null, onProgress?: Progress): Promise<void>;
  status(organisationId: string | null): Promise<SandboxStatus>;
  /** Saves and ends every sandbox. */
  close(): Promise<void>;
}

/** Receives a line for the user about a wait, such as "Installing pandas". */
export type Progress = (message: string) => void;

export interface SandboxRequest {
  chatId: string;
  organisationId: string;
  network: ChatNetwork;
  signal?: AbortSignal;
  onProgress?: Progress;
}

/** The chat's side of the network decision. The organisation's policy is applied on top. */
export interface ChatNetwork {
  /** The chat holds mail, a tax return or a credit report. */
  sensitive: boolean;
  /** Its user has opened the network all the same. */
  opened: boolean;
}

export interface Lease {
  sandbox: Sandbox;
  /** For the model, when this sandbox replaces an earlier one: what came back and what was lost. Given once. */
  notice: string | null;
  /** Saves the files and starts the idle clock. Never rejects, and may be called twice. */
  release(): Promise<void>;
}

/** Methods reject with a `SandboxError` whose message is fit for the model. Nothing is ever retried. */
export interface Sandbox {
  /** False once it has ended; release the lease and acquire another. */
  readonly alive: boolean;
  /** Resolves with partial output after a time-out or an abort, once the whole process tree has ended. */
  run(request: RunRequest): Promise<RunResult>;
  /** Regular files only: a link, FIFO, device or folder, or a file over `maxBytes`, is an error. */
  readFile(path: string, options: { maxBytes: number }): Promise<Buffer>;
  /** Makes missing folders too. */
  writeFile(path: string, content: Uint8Array | string): Promise<void>;
  makeDirectory(path: string): Promise<void>;
  /**
   * Puts files that the server keeps elsewhere (documents, uploads) under /tmp or /parsed, reading only those not yet
   * there. They are not saved a second time, so call it with the full list after every `acquire`.
   */
  place(files: PlacedFile[], options?: PlaceOptions): Promise<void>;
  /** Makes a folder hold exactly these files and empty folders, moving only what differs. Paths are relative to it. */
  mirror(folder: string, files: MirroredFile[], emptyFolders?: string[]): Promise<void>;
  /** Lists a folder, hashing only what changed since the last scan or mirror. Python's caches are left out. */
  scan(folder: string): Promise<FolderScan>;
  /** Stores what changed under /tmp and /root, but for /root/workspace. Cheap: call it after every tool call. */
  save(): Promise<void>;
  /** Takes effect at once, and cuts open connections if it is a change. */
  setNetwork(network: ChatNetwork): void;
}

export type RunRequest = ({ command: string } | { python: string }) & {
  timeoutSeconds: number;
  /** /tmp by default. Made if missing. */
  cwd?: string;
  /** How much of each stream the result holds; 16,000 by default. */
  keepBytes?: number;
  signal?: AbortSignal;
  /** Whole characters as they are printed, for the first megabyte. */
  onOutput?: (text: string, stream: 'stdout' | 'stderr') => void;
};

export type RunEnding =
  'exited' | 'timed_out' | 'aborted' | 'output_limit' | 'memory_limit' | 'disk_limit' | 'process_limit';

export interface RunResult {
  /** As a shell reports it: 128 plus the signal for a process that was killed. */
  exitCode: number;
  ending: RunEnding;
  stdout: Output;
  stderr: Output;
}

export interface Output {
  /** Valid text without NULs. Long output is cut in the middle, where a line says how much is missing and where it is. */
  text: string;
  /** The file that holds all of it, if it was cut. */
  path: string | null;
}

export interface PlacedFile {
  path: string;
  /** Changes when the content does: a hash, or the id of something immutable. */
  version: string;
  read(): Promise<Uint8Array>;
}

export interface PlaceOptions {
  /** Files placed earlier under this folder that are no longer listed are removed. */
  within?: string;
  /** Puts back a file that the sandbox changed or deleted. Otherwise its change stands until the version differs. */
  repair?: boolean;
}

export interface MirroredFile {
  path: string;
  /** In hexadecimal. */
  md5: string;
  read(): Promise<Uint8Array>;
  /** Where the same content lies on this machine and never changes, as the blob store knows. It is much faster. */
  localPath?: string | null;
}

/** Paths are relative to the scanned folder. The hashes are the sandbox's claim: hash again what you store. */
export interface FolderScan {
  /** `md5` is null for a file that is unreadable, or too large to leave the sandbox. */
  files: { path: string; size: number; md5: string | null }[];
  emptyFolders: string[];
  /** Links and special files. */
  skipped: string[];
}
