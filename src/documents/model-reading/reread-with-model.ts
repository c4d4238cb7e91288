import type { LanguageModel } from 'ai';
import type { DocumentFacts, NamedBytes } from '../facts/facts.ts';
import type { StatementFacts } from '../facts/statement-facts.ts';
import type { ReaderPool } from '../pool/reader-pool.ts';
import { acceptTranscripts, withReplacement } from '../statements/transcripts/accept-transcripts.ts';
import { type FailingPages, failingPages } from '../statements/transcripts/failing-pages.ts';
import { type PageImage, RefusedTranscript, transcribe } from '../statements/transcripts/transcript.ts';
import { maskSsnsWithin } from '../values/ssn.ts';

export interface Rereading {
  model: LanguageModel;
  readers: ReaderPool;
  file: NamedBytes;
  facts: DocumentFacts;
  password?: string;
  signal?: AbortSignal;
}

/** Limits on what one request can hold, and on what one file may cost. */
const MAX_PAGES_A_REQUEST = 20;
const MAX_PAGES_A_FILE = 100;
/** Providers shrink anything larger. */
const MAX_SIDE = 2_000;

/**
 * Has a vision model read the pages that failed, and takes its reading where that is proven. Otherwise the facts
 * stay as they were, and their message says why. It throws only when the signal aborts.
 */
export async function rereadWithModel(request: Rereading): Promise<DocumentFacts> {
  let { facts } = request;
  let pagesLeft = MAX_PAGES_A_FILE;
  const notes = new Set<string>();
  for (const failing of failingPages(facts)) {
    if (failing.pages.length > Math.min(MAX_PAGES_A_REQUEST, pagesLeft)) {
      notes.add('There are too many failing pages to have a model read them.');
      continue;
    }
    pagesLeft -= failing.pages.length;
    try {
      facts = withReplacement(facts, failing, await reread(request, failing));
    } catch (error) {
      request.signal?.throwIfAborted();
      notes.add(
        error instanceof RefusedTranscript
          ? `A model read the pages too, and its reading was not used: ${error.message}.`
          : 'A model was asked to read the pages too, and gave no usable answer. Test its connection in the settings.',
      );
    }
  }
  return notes.size > 0 ? { ...facts, message: [facts.message, ...notes].join(' ') } : facts;
}

async function reread(request: Rereading, failing: FailingPages): Promise<StatementFacts[]> {
  const { model, readers, file, facts, password, signal } = request;
  const images: PageImage[] = [];
  for (const page of failing.pages) {
    images.push({ page, png: (await readers.renderPage(file, page, { maxSide: MAX_SIDE, password })).png });
  }
  const transcripts = await transcribe(model, images, signal);
  const scanned = failing.pages.filter((page) => facts.pages[page - 1]?.scanned);
  const texts = await readers.pageTexts(file, { password, scanned }, { signal });
  const pages = texts.filter((page) => failing.pages.includes(page.number));
  return maskSsnsWithin(acceptTranscripts(transcripts, failing, pages));
}
