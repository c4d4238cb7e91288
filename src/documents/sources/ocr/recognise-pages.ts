import type { PagedFile } from '../paged-file.ts';
import { startEngine } from './engine.ts';
import { recognisePage } from './recognise-page.ts';
import type { Care, ScannedPage } from './scanned-page.ts';

/** While the engine's threads read one page, this thread straightens the next. */
const PAGES_AT_ONCE = 3;

/** Reads the given pages by OCR. `onPage` gets each as it is finished, in any order. */
export async function recognisePages(
  file: PagedFile,
  numbers: number[],
  care: Care,
  onPage: (page: ScannedPage) => void,
): Promise<void> {
  const engine = await startEngine();
  const waiting = [...numbers];
  async function work(): Promise<void> {
    for (let number = waiting.shift(); number; number = waiting.shift()) {
      onPage(await recognisePage(engine, file, number, care));
    }
  }
  try {
    await Promise.all(Array.from({ length: PAGES_AT_ONCE }, work));
  } finally {
    waiting.length = 0;
    await engine.close();
  }
}
