import { getPriority, setPriority } from 'node:os';
import { MEGABYTE } from '../../platform/memory.ts';
import { serveTasks, type TaskContext } from '../../platform/threads/serve-tasks.ts';
import { readUnlocking } from '../envelopes/passwords.ts';
import { asUnreadable, type DocumentFacts, type ReadHooks, type ReadOptions } from '../facts/facts.ts';
import { packFacts } from '../facts/packed-facts.ts';
import { readDocument } from '../read-document.ts';
import { type Care, fromPlain, type PlainScan, type ScannedPage, toPlain } from '../sources/ocr/scanned-page.ts';
import { drawPage } from '../sources/page-picture.ts';
import { withPagedFile } from '../sources/paged-file.ts';
import { readPlainPages } from '../sources/plain-pages.ts';
import type { ScanHooks } from '../sources/read-pages.ts';
import type { Outcome, Report, Results, ScanRequest, StorableReading, Task } from './protocol.ts';

/** OCR gets about a third of the processor time that other work does, when both want it. */
const OCR_NICENESS = 5;
/** An idle thread does not free its last file, so it would hold two of this size while it read the next. */
const HUGE_FILE_BYTES = 100 * MEGABYTE;

type Context = TaskContext<Report>;

async function run(task: Task, context: Context): Promise<Results[Task['job']]> {
  const hooks: ReadHooks = { progress: (done, total) => context.report({ done, total }) };
  switch (task.job) {
    case 'read':
      if (task.explain) hooks.explain = (line) => context.report({ line });
      return retireIfFailed(await readDocument(task.file, task.options, hooks), context);
    case 'readToStore':
      return readToStore(task, hooks, context);
    case 'recognise':
      return recognise(task, hooks);
    case 'renderPage': {
      const { isDocx } = await import('../markdown/formats.ts');
      if (!(await isDocx(task.file.bytes))) return drawPage(task.file, task.page, task.options);
      return (await import('../markdown/docx-pages.ts')).drawDocxPage(task.file, task.page, task.options);
    }
    case 'pageTexts': {
      const withScans: ScanHooks = { ...hooks, scans: task.scans.map(fromPlain) };
      return readPlainPages(task.file, task.options, withScans);
    }
    case 'toMarkdown': {
      const { toMarkdown } = await import('../markdown/to-markdown.ts');
      return { markdown: await toMarkdown(task.file.bytes, task.options, hooks) };
    }
  }
}

async function readToStore(
  { file, options: given, scans }: Task & { job: 'readToStore' },
  hooks: ReadHooks,
  context: Context,
): Promise<StorableReading> {
  let unscanned: ScanRequest | undefined;
  const stop = (pages: number[], care: Care): never => {
    unscanned = { pages, care };
    throw new Error('OCR must read some pages first');
  };
  const withScans: ScanHooks = { ...hooks, scans: scans?.map(fromPlain), beforeOcr: scans && stop };
  const read = (tried: ReadOptions): Promise<DocumentFacts> => readDocument(file, tried, withScans);
  const { facts, options } = await readUnlocking(given, read);
  return unscanned ? { options, unscanned } : { options, facts: packFacts(retireIfFailed(facts, context)) };
}

async function recognise(
  { file, request: { pages, care }, password }: Task & { job: 'recognise' },
  hooks: ReadHooks,
): Promise<PlainScan[]> {
  // On Linux this holds for the calling thread and those that it starts; elsewhere it would slow the whole server.
  if (process.platform === 'linux') setPriority(Math.max(getPriority(), OCR_NICENESS));
  const { recognisePages } = await import('../sources/ocr/recognise-pages.ts');
  const scans: PlainScan[] = [];
  const keep = (page: ScannedPage): void => {
    scans.push(toPlain(page));
    hooks.progress?.(scans.length, pages.length);
  };
  await withPagedFile(file.bytes, password, (paged) => recognisePages(paged, pages, care, keep));
  return scans;
}

/** A file that failed may have left a decoder's memory in any state. */
function retireIfFailed(facts: DocumentFacts, { retire }: Context): DocumentFacts {
  if (facts.status === 'failed') retire();
  return facts;
}

serveTasks<Task, Report>(
  async (task, context): Promise<Outcome> => {
    if (task.file.bytes.length > HUGE_FILE_BYTES) context.retire();
    try {
      return { result: await run(task, context) };
    } catch (error) {
      context.retire();
      const { message, needs } = asUnreadable(error);
      return { refusal: message, needs };
    }
  },
  { keptBytes: 256 * MEGABYTE },
);
