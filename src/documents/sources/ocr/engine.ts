import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import tesseract from 'tesseract.js';
import type { Gray } from './gray.ts';

export interface RecognisedWord {
  text: string;
  /** From 0 to 100. */
  confidence: number;
}

/** Tesseract, compiled to WebAssembly, on threads of its own. It needs no network and nothing installed. */
export interface OcrEngine {
  /** Reads a picture of one line of text. Ask for many at once: the threads share them. */
  readLine(line: Gray): Promise<RecognisedWord[]>;
  close(): Promise<void>;
}

interface Thread {
  worker: tesseract.Worker;
  /** The total width of the lines that it has yet to read. */
  backlog: number;
}

const MAX_THREADS = 4;
const WORD_LEVEL = '5';

export async function startEngine(): Promise<OcrEngine> {
  // Tesseract's faster build needs these instructions, which later versions of Node turn on by themselves.
  if (process.versions.node.startsWith('20.')) setFlagsFromString('--experimental-wasm-relaxed-simd');
  const threads = await Promise.all(Array.from({ length: Math.min(MAX_THREADS, availableParallelism()) }, startThread));
  return {
    async readLine(line) {
      const thread = threads.reduce((best, other) => (other.backlog < best.backlog ? other : best));
      const graymap = Buffer.concat([Buffer.from(`P5\n${line.width} ${line.height}\n255\n`), line.data]);
      thread.backlog += line.width;
      const { data } = await thread.worker.recognize(graymap, {}, { text: false, tsv: true });
      thread.backlog -= line.width;
      return wordsOf(data.tsv ?? '');
    },
    async close() {
      await Promise.all(threads.map(({ worker }) => worker.terminate()));
    },
  };
}

/** Tesseract as it comes, with the language data of our package. */
export function startTesseract(): Promise<tesseract.Worker> {
  const languageData = dirname(createRequire(import.meta.url).resolve('@tesseract.js-data/eng'));
  return new Promise((resolve, reject) => {
    const options = { langPath: join(languageData, '4.0.0_best_int'), cacheMethod: 'none', errorHandler: reject };
    tesseract.createWorker('eng', tesseract.OEM.LSTM_ONLY, options).then(resolve, reject);
  });
}

async function startThread(): Promise<Thread> {
  const worker = await startTesseract();
  await worker.setParameters({
    // We find the lines ourselves, so that no cell of a table is dropped unseen.
    tessedit_pageseg_mode: tesseract.PSM.RAW_LINE,
    tessedit_do_invert: '0',
    user_defined_dpi: '300',
  });
  return { worker, backlog: 0 };
}

function wordsOf(tsv: string): RecognisedWord[] {
  return tsv
    .split('\n')
    .map((record) => record.split('\t'))
    .filter((fields) => fields[0] === WORD_LEVEL && fields[11]?.trim())
    .map((fields) => ({ text: (fields[11] as string).trim(), confidence: Number(fields[10]) }));
}
