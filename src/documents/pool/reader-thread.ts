import { Worker } from 'node:worker_threads';
import { asUnreadable, type ReadHooks, UnreadableFile } from '../facts.ts';
import type { Reply, Task } from './protocol.ts';

export interface ThreadSettings {
  script: string;
  /** A reader that reports no progress for this long is ended. */
  stallMs: number;
  /** A reader whose JavaScript heap outgrows this is ended. */
  heapMb: number;
}

export interface TaskHooks extends ReadHooks {
  signal?: AbortSignal;
}

const NEXT_STEP = 'It may be damaged: ask for a new copy, or split it and add the parts.';

/** One worker thread, which runs one task at a time. Any failure ends it for good. */
export class ReaderThread {
  readonly #worker: Worker;
  readonly #stallMs: number;
  #onReply: (reply: Reply) => void = () => {};
  #onFailure: (reason: unknown) => void = () => {};
  #ending: Promise<unknown> | null = null;

  constructor({ script, stallMs, heapMb }: ThreadSettings) {
    this.#stallMs = stallMs;
    this.#worker = new Worker(script, {
      resourceLimits: { maxOldGenerationSizeMb: heapMb, maxYoungGenerationSizeMb: 96 },
      // Decoders print chatter, which must reach neither the command's output nor the logs.
      stdout: true,
      stderr: true,
    });
    this.#worker.on('message', (reply: Reply) => this.#onReply(reply));
    this.#worker.on('error', (error) => this.end(explainCrash(error)));
    this.#worker.on('exit', () => this.end(new UnreadableFile(`The reader stopped on this file. ${NEXT_STEP}`)));
  }

  get usable(): boolean {
    return this.#ending === null;
  }

  async run(task: Task, hooks: TaskHooks): Promise<unknown> {
    const stalled = new UnreadableFile(`Reading made no progress for ${this.#stallMs / 1000} seconds. ${NEXT_STEP}`);
    const watchdog = setTimeout(() => this.end(stalled), this.#stallMs);
    const abort = (): Promise<void> => this.end(hooks.signal?.reason);
    hooks.signal?.addEventListener('abort', abort);
    try {
      return await new Promise((resolve, reject) => {
        this.#onFailure = reject;
        this.#onReply = (reply) => {
          watchdog.refresh();
          if (reply.type === 'progress') hooks.progress?.(reply.done, reply.total);
          else if (reply.type === 'explain') hooks.explain?.(reply.line);
          else if (reply.type === 'refusal') void this.end(new UnreadableFile(reply.message, reply.needs));
          else {
            resolve(reply.result);
            if (reply.spent) void this.end();
          }
        };
        this.#worker.postMessage(task);
      });
    } finally {
      this.#onReply = () => {};
      clearTimeout(watchdog);
      hooks.signal?.removeEventListener('abort', abort);
      // An idle thread does not keep the process alive; during a task, the watchdog does.
      this.#worker.unref();
    }
  }

  /** Ends the thread, with the OCR threads it started. A task in progress fails with `reason`. */
  async end(reason?: unknown): Promise<void> {
    this.#onFailure(reason);
    this.#ending ??= this.#worker.terminate();
    await this.#ending;
  }
}

function explainCrash(error: NodeJS.ErrnoException): UnreadableFile {
  if (error.code !== 'ERR_WORKER_OUT_OF_MEMORY') return asUnreadable(error);
  return new UnreadableFile(`Reading this file took more memory than a reader may use. ${NEXT_STEP}`);
}
