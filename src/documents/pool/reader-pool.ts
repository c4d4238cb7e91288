import { availableParallelism } from 'node:os';
import { packagePath } from '../../platform/package-path.ts';
import { pagedFormatOf } from '../detect-format.ts';
import { type DocumentFacts, failedFacts, type NamedBytes, type ReadOptions, UnreadableFile } from '../facts.ts';
import type { MarkdownOptions } from '../markdown/to-markdown.ts';
import type { PagePicture, PictureOptions } from '../sources/page-picture.ts';
import type { PlainPage, TextOptions } from '../sources/plain-pages.ts';
import type { Results, Task } from './protocol.ts';
import { ReaderThread, type TaskHooks, type ThreadSettings } from './reader-thread.ts';
import { createSlots } from './slots.ts';

/** Reads files on worker threads. Every method rejects when its signal aborts or the pool is closed. */
export interface ReaderPool {
  /** A bad file, also one that hangs its reader or exhausts its memory, gives `failed` facts. */
  read(file: NamedBytes, options?: ReadOptions, hooks?: TaskHooks): Promise<DocumentFacts>;
  /** One page of a PDF, Word file or picture, counted from 1. Rejects with `UnreadableFile`. */
  renderPage(file: NamedBytes, page: number, options?: PictureOptions): Promise<PagePicture>;
  /** The words of a PDF or picture, by OCR where needed. Rejects with `UnreadableFile`. */
  pageTexts(file: NamedBytes, options?: TextOptions, hooks?: TaskHooks): Promise<PlainPage[]>;
  /** A PDF, Word file, workbook or scan as Markdown. Rejects with `UnreadableFile`. */
  toMarkdown(file: NamedBytes, options?: MarkdownOptions, hooks?: TaskHooks): Promise<{ markdown: string }>;
  close(): Promise<void>;
}

export interface PoolSettings extends ThreadSettings {
  /** How many files are read at once. */
  size: number;
}

const IDLE_MS = 60_000;

export function createReaderPool(overrides: Partial<PoolSettings> = {}): ReaderPool {
  const settings: PoolSettings = {
    size: Math.min(4, availableParallelism()),
    script: packagePath('dist/documents/pool/worker.js'),
    stallMs: 180_000,
    heapMb: 2048,
    ...overrides,
  };
  // Pictures have their own slots, so that looking at a page never waits behind a long scan.
  const reading = createSlots(settings.size);
  const drawing = createSlots(Math.min(2, settings.size));
  const idle = new Map<ReaderThread, NodeJS.Timeout>();
  const busy = new Set<ReaderThread>();
  const closing = new AbortController();

  function takeThread(): ReaderThread {
    // The thread used last still has its caches, and the others get to retire.
    for (const [thread, retirement] of [...idle].reverse()) {
      clearTimeout(retirement);
      idle.delete(thread);
      if (thread.usable) return thread;
    }
    return new ReaderThread(settings);
  }

  function rest(thread: ReaderThread): void {
    const retire = (): void => {
      idle.delete(thread);
      void thread.end();
    };
    idle.set(thread, setTimeout(retire, IDLE_MS).unref());
  }

  async function run<Job extends Task['job']>(task: Task & { job: Job }, hooks: TaskHooks): Promise<Results[Job]> {
    const release = await (task.job === 'renderPage' ? drawing : reading).take(hooks.signal);
    let thread: ReaderThread | undefined;
    try {
      closing.signal.throwIfAborted();
      hooks.signal?.throwIfAborted();
      thread = takeThread();
      busy.add(thread);
      return (await thread.run(task, hooks)) as Results[Job];
    } finally {
      if (thread) busy.delete(thread);
      if (thread?.usable) rest(thread);
      release();
    }
  }

  return {
    async read(file, options = {}, hooks = {}) {
      try {
        return await run({ job: 'read', file: forThread(file), options, explain: Boolean(hooks.explain) }, hooks);
      } catch (error) {
        if (error instanceof UnreadableFile) return failedFacts(pagedFormatOf(file.bytes) ?? 'other', error);
        throw error;
      }
    },
    renderPage: (file, page, options = {}) => run({ job: 'renderPage', file: forThread(file), page, options }, {}),
    pageTexts: (file, options = {}, hooks = {}) => run({ job: 'pageTexts', file: forThread(file), options }, hooks),
    toMarkdown: (file, options = {}, hooks = {}) => run({ job: 'toMarkdown', file: forThread(file), options }, hooks),
    async close() {
      closing.abort(new Error('The reader pool is closed'));
      await Promise.all([...idle.keys(), ...busy].map((thread) => thread.end(closing.signal.reason)));
    },
  };
}

/** Posting a view copies the whole buffer behind it, such as the archive that a file came from. */
function forThread({ name, bytes }: NamedBytes): NamedBytes {
  return { name, bytes: bytes.length === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes) };
}
