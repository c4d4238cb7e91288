import { runInNewContext } from 'node:vm';
import { AppError } from '../platform/errors.ts';

/** Merging runs on the server's own thread, and long texts of much-repeated lines could hold it for minutes. */
const TIME_LIMIT_MS = 3000;

/** Both sets of edits, or null if they touch the same lines or neighbouring ones. */
export async function mergeTexts(base: string, mine: string, theirs: string): Promise<string | null> {
  const { diff3Merge } = await import('node-diff3');
  const regions = withinTimeLimit(() => diff3Merge(linesOf(mine), linesOf(base), linesOf(theirs)));
  return regions.some(({ conflict }) => conflict) ? null : regions.flatMap(({ ok }) => ok).join('');
}

function withinTimeLimit<Result>(work: () => Result): Result {
  try {
    return runInNewContext('work()', { work }, { timeout: TIME_LIMIT_MS });
  } catch (cause) {
    throw new AppError('conflict', 'The two differ too much to be merged. Keep one version, or both.', { cause });
  }
}

/** Each keeps its own line ending. */
function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}
