import { setMaxListeners } from 'node:events';
import { Slots } from '../slots.ts';
import { type TaskOptions, Thread, type ThreadSettings } from './thread.ts';

/**
 * Threads that start on first need and end when idle. Piscina and its kin can neither retire a thread that has grown
 * nor tell a slow task from a stuck one, and reading strangers' files needs both.
 */
export interface ThreadPool<Task, Report> {
  /** Rejects with `ThreadFailure`, or when the signal aborts or the pool is closed. */
  run(task: Task, options?: TaskOptions<Report>): Promise<unknown>;
  close(): Promise<void>;
}

export interface PoolSettings extends ThreadSettings {
  /** How many tasks run at once. */
  size: number;
  idleMs: number;
}

export function createThreadPool<Task, Report>(settings: PoolSettings): ThreadPool<Task, Report> {
  const slots = new Slots(settings.size);
  const idle = new Map<Thread, NodeJS.Timeout>();
  const busy = new Set<Thread>();
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);

  function takeThread(): Thread {
    // The thread used last still has its caches, and the others get to retire.
    for (const [thread, retirement] of [...idle].reverse()) {
      clearTimeout(retirement);
      idle.delete(thread);
      if (thread.usable) return thread;
    }
    return new Thread(settings);
  }

  function rest(thread: Thread): void {
    const retire = (): void => {
      idle.delete(thread);
      void thread.end();
    };
    idle.set(thread, setTimeout(retire, settings.idleMs).unref());
  }

  return {
    async run(task, options = {}) {
      await slots.take('anyone', options.signal ?? closing.signal);
      let thread: Thread | undefined;
      try {
        closing.signal.throwIfAborted();
        options.signal?.throwIfAborted();
        thread = takeThread();
        busy.add(thread);
        return await thread.run(task, options);
      } finally {
        if (thread) busy.delete(thread);
        if (thread?.usable) rest(thread);
        slots.free();
      }
    },
    async close() {
      closing.abort(new Error('The pool of threads is closed'));
      await Promise.all([...idle.keys(), ...busy].map((thread) => thread.end(closing.signal.reason)));
    },
  };
}
