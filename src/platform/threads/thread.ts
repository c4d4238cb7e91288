import { type TransferListItem, Worker } from 'node:worker_threads';
import type { Reply } from './serve-tasks.ts';

export interface ThreadSettings {
  /** A module that calls `serveTasks`. */
  script: string;
  /** A thread that reports nothing for this long is ended. */
  stallMs: number;
  /** A thread whose JavaScript heap outgrows this is ended. */
  heapMb: number;
}

export interface TaskOptions<Report> {
  signal?: AbortSignal;
  /** Buffers of the task that the caller gives up, so that they are not copied. */
  transfer?: TransferListItem[];
  onReport?(report: Report): void;
}

/** A task ended its thread. An error that the task itself threw is its `cause`. */
export class ThreadFailure extends Error {
  readonly kind: 'stalled' | 'out_of_memory' | 'stopped';

  constructor(kind: ThreadFailure['kind'], cause?: unknown) {
    super(`A worker thread ended: ${kind.replaceAll('_', ' ')}`, { cause });
    this.kind = kind;
  }
}

/** One worker thread, which runs one task at a time. Any failure ends it for good. */
export class Thread {
  readonly #worker: Worker;
  readonly #stallMs: number;
  #onReply: (reply: Reply) => void = () => {};
  #onFailure: (reason: unknown) => void = () => {};
  #ending: Promise<unknown> | null = null;

  constructor({ script, stallMs, heapMb }: ThreadSettings) {
    this.#stallMs = stallMs;
    this.#worker = new Worker(script, {
      resourceLimits: { maxOldGenerationSizeMb: heapMb, maxYoungGenerationSizeMb: 48 },
      // Decoders print chatter, which must reach neither the command's output nor the logs.
      stdout: true,
      stderr: true,
    });
    this.#worker.on('message', (reply: Reply) => this.#onReply(reply));
    this.#worker.on('error', (error: NodeJS.ErrnoException) =>
      this.end(
        error.code === 'ERR_WORKER_OUT_OF_MEMORY'
          ? new ThreadFailure('out_of_memory')
          : new ThreadFailure('stopped', error),
      ),
    );
    this.#worker.on('exit', () => this.end(new ThreadFailure('stopped')));
  }

  get usable(): boolean {
    return this.#ending === null;
  }

  async run<Report>(task: unknown, { signal, transfer, onReport }: TaskOptions<Report>): Promise<unknown> {
    const watchdog = setTimeout(() => this.end(new ThreadFailure('stalled')), this.#stallMs);
    const abort = (): Promise<void> => this.end(signal?.reason);
    signal?.addEventListener('abort', abort);
    try {
      return await new Promise((resolve, reject) => {
        this.#onFailure = reject;
        this.#onReply = (reply) => {
          watchdog.refresh();
          if ('report' in reply) return onReport?.(reply.report as Report);
          resolve(reply.result);
          if (reply.spent) void this.end();
        };
        this.#worker.postMessage(task, transfer);
      });
    } finally {
      this.#onReply = () => {};
      this.#onFailure = () => {};
      clearTimeout(watchdog);
      signal?.removeEventListener('abort', abort);
      // Whoever is admitted next counts on having its memory.
      await this.#ending;
      // An idle thread does not keep the process alive; during a task, the watchdog does.
      this.#worker.unref();
    }
  }

  /** Ends the thread, with the threads that it started. A task in progress fails with `reason`. */
  async end(reason?: unknown): Promise<void> {
    this.#onFailure(reason);
    this.#ending ??= this.#worker.terminate();
    await this.#ending;
  }
}
