import type { Readable, Writable } from 'node:stream';

/** What bubblewrap and Docker each provide. Everything else is the supervisor's work, and the same on both. */
export interface Backend {
  name: 'bubblewrap' | 'docker';
  /** Changes when the Python that snapshots are built for does. */
  interpreter: string;
  /** How the kernel counts a sandbox's processes, if it does. */
  processLimit: 'rlimit' | 'cgroup' | null;
  /** Whether the kernel caps a sandbox's total memory. */
  capsMemory: boolean;
  /** Whether the kernel gives a sandbox one share of the processor, however many processes it runs. */
  sharesCpu: boolean;
  start(snapshotId: string): Promise<Machine>;
  listSnapshots(): Promise<string[]>;
  /** A thorough check looks at every file. */
  isIntact(snapshotId: string, thorough: boolean): Promise<boolean>;
  /** Starts a machine whose snapshot folder is writable, and keeps what `fill` leaves there. */
  buildSnapshot(snapshotId: string, fill: (machine: Machine, lastCommand: string) => Promise<void>): Promise<void>;
  removeSnapshot(snapshotId: string): Promise<void>;
  close(): Promise<void>;
}

/** One isolated machine, with the supervisor as its first process. */
export interface Machine {
  input: Writable;
  output: Readable;
  /** Resolves, with the end of what it wrote to stderr, when the supervisor has exited. */
  exited: Promise<string>;
  /** Paths are relative to /parsed, which nothing inside can write. */
  writeParsed(path: string, content: Uint8Array): Promise<void>;
  removeParsed(path: string): Promise<void>;
  /** Shows files of this machine in a read-only folder, named 0, 1, 2 and so on, during `work`. False if it cannot. */
  lend(localPaths: string[], work: (folder: string) => Promise<unknown>): Promise<boolean>;
  /** How many of its processes the kernel has ended for want of memory, where that is known. */
  memoryKills?(): number;
  /** Ends every process and deletes the machine's files. */
  destroy(): Promise<void>;
}

const STDERR_KEPT = 2000;

export function keepEnd(stream: Readable): () => string {
  let text = '';
  stream.setEncoding('utf8').on('data', (chunk: string) => {
    text = (text + chunk).slice(-STDERR_KEPT);
  });
  return () => text.trim();
}
