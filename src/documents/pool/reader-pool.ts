import { availableParallelism } from 'node:os';
import { MEGABYTE } from '../../platform/memory.ts';
import { packagePath } from '../../platform/package-path.ts';
import { ThreadFailure } from '../../platform/threads/thread.ts';
import { createThreadPool, type PoolSettings } from '../../platform/threads/thread-pool.ts';
import { MINUTE, SECOND } from '../../platform/time.ts';
import {
  asUnreadable,
  type DocumentFacts,
  failedFacts,
  type NamedBytes,
  type ReadHooks,
  type ReadOptions,
  UnreadableFile,
} from '../facts/facts.ts';
import { packFacts } from '../facts/packed-facts.ts';
import type { MarkdownOptions } from '../markdown/to-markdown.ts';
import { pagedFormatOf } from '../sources/detect-format.ts';
import type { PlainScan } from '../sources/ocr/scanned-page.ts';
import type { PagePicture, PictureOptions } from '../sources/page-picture.ts';
import type { PlainPage, TextOptions } from '../sources/plain-pages.ts';
import type { Outcome, Report, Results, ScanRequest, StorableReading, Task } from './protocol.ts';

export interface TaskHooks extends ReadHooks {
  signal?: AbortSignal;
}

/** `scans` are pages from `recognise`. */
type WithScans = TaskHooks & { scans?: PlainScan[] };

/**
 * Reads files on worker threads. Every method rejects when its signal aborts or the pool is closed. A bad file, also
 * one that hangs its reader or exhausts its memory, gives `failed` facts, or else rejects with `UnreadableFile`.
 */
export interface ReaderPool {
  read(file: NamedBytes, options?: ReadOptions, hooks?: TaskHooks): Promise<DocumentFacts>;
  /** With `scans` it runs no OCR, but names the pages that it lacks. The file's bytes are moved, not copied. */
  readToStore(file: NamedBytes, options: ReadOptions, hooks: WithScans): Promise<StorableReading>;
  /** Reads these pages by OCR. The file's bytes are moved, not copied. */
  recognise(
    file: NamedBytes,
    request: ScanRequest,
    password: string | undefined,
    hooks: TaskHooks,
  ): Promise<PlainScan[]>;
  /** One page of a PDF, Word file or picture, counted from 1. */
  renderPage(file: NamedBytes, page: number, options?: PictureOptions): Promise<PagePicture>;
  /** The words of a PDF or picture, by OCR where needed. */
  pageTexts(file: NamedBytes, options?: TextOptions, hooks?: WithScans): Promise<PlainPage[]>;
  /** A PDF, Word file, workbook or scan as Markdown. */
  toMarkdown(file: NamedBytes, options?: MarkdownOptions, hooks?: TaskHooks): Promise<{ markdown: string }>;
  close(): Promise<void>;
}

/** Without OCR, a file of up to this size is read within seconds. */
export const SMALL_FILE_BYTES = MEGABYTE;
/** How many files are read at once. */
export const READERS = Math.min(4, availableParallelism());
/** Each run of OCR has up to four threads of its own. */
export const OCR_RUNS = Math.ceil(availableParallelism() / 4);

const NEXT_STEP = 'It may be damaged: ask for a new copy, or split it and add the parts.';

export function createReaderPool(overrides: Partial<PoolSettings> = {}): ReaderPool {
  const settings: PoolSettings = {
    size: READERS,
    script: packagePath('dist/documents/pool/worker.js'),
    idleMs: MINUTE,
    stallMs: 3 * MINUTE,
    heapMb: 2048,
    ...overrides,
  };
  // Each sort of work has threads of its own, so that neither a small file nor a page's picture waits behind a scan.
  const lanes = {
    small: createThreadPool<Task, Report>(settings),
    large: createThreadPool<Task, Report>({ ...settings, idleMs: 5 * SECOND }),
    ocr: createThreadPool<Task, Report>({ ...settings, size: OCR_RUNS, idleMs: 5 * SECOND }),
    pictures: createThreadPool<Task, Report>({ ...settings, size: Math.min(2, settings.size) }),
    /** A whole file at once, with any OCR that it needs. */
    whole: createThreadPool<Task, Report>(settings),
  };

  async function run<Job extends Task['job']>(
    lane: keyof typeof lanes,
    task: Task & { job: Job },
    { signal, progress, explain }: TaskHooks = {},
  ): Promise<Results[Job]> {
    const file = withOwnBuffer(task.file);
    const isMoved = task.job === 'readToStore' || task.job === 'recognise';
    const transfer = isMoved ? [file.bytes.buffer as ArrayBuffer] : [];
    const onReport = (report: Report): void =>
      'line' in report ? explain?.(report.line) : progress?.(report.done, report.total);
    const outcome = (await lanes[lane]
      .run({ ...task, file }, { signal, transfer, onReport })
      .catch((error: unknown) => {
        throw error instanceof ThreadFailure ? blameFile(error, settings) : error;
      })) as Outcome;
    if ('refusal' in outcome) throw new UnreadableFile(outcome.refusal, outcome.needs);
    return outcome.result as Results[Job];
  }

  return {
    read: (file, options = {}, hooks = {}) =>
      run('whole', { job: 'read', file, options, explain: Boolean(hooks.explain) }, hooks).catch(asFailedFacts(file)),
    readToStore(file, options, { scans, ...hooks }) {
      const failed = asFailedFacts(file);
      const lane = !scans ? 'whole' : file.bytes.length <= SMALL_FILE_BYTES ? 'small' : 'large';
      return run(lane, { job: 'readToStore', file, options, scans }, hooks).catch((error: unknown) => ({
        options,
        facts: packFacts(failed(error)),
      }));
    },
    recognise: (file, request, password, hooks) => run('ocr', { job: 'recognise', file, request, password }, hooks),
    renderPage: (file, page, options = {}) => run('pictures', { job: 'renderPage', file, page, options }),
    pageTexts: (file, options = {}, { scans = [], ...hooks } = {}) =>
      run('whole', { job: 'pageTexts', file, options, scans }, hooks),
    toMarkdown: (file, options = {}, hooks = {}) => run('whole', { job: 'toMarkdown', file, options }, hooks),
    async close() {
      await Promise.all(Object.values(lanes).map((lane) => lane.close()));
    },
  };
}

/** Posting a view copies the whole buffer behind it, such as the archive that a file came from. */
function withOwnBuffer({ name, bytes }: NamedBytes): NamedBytes {
  return { name, bytes: bytes.length === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes) };
}

function asFailedFacts({ bytes }: NamedBytes): (error: unknown) => DocumentFacts {
  const format = pagedFormatOf(bytes) ?? 'other';
  return (error) => {
    if (error instanceof UnreadableFile) return failedFacts(format, error);
    throw error;
  };
}

function blameFile({ kind, cause }: ThreadFailure, { stallMs }: PoolSettings): UnreadableFile {
  if (cause) return asUnreadable(cause);
  const what = {
    stalled: `Reading made no progress for ${stallMs / SECOND} seconds.`,
    out_of_memory: 'Reading this file took more memory than a reader may use.',
    stopped: 'The reader stopped on this file.',
  };
  return new UnreadableFile(`${what[kind]} ${NEXT_STEP}`);
}
