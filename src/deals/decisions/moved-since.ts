import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { BookRow } from '../../books/book-row.ts';
import { digestOf } from '../../books/data/data-parts.ts';
import { keyFiguresOf } from '../../books/listing/key-figures.ts';
import { type LoadedBook, loadBook } from '../../books/load-book.ts';
import { keyFiguresSchema } from '../../books/schemas.ts';
import { standingBook } from '../../books/snapshots.ts';
import { sayCount } from '../../ledger/phrasing.ts';
import { packageVersion } from '../../platform/package-path.ts';
import type { Platform } from '../../platform/platform.ts';
import { standingDecision } from './decisions.ts';

export const movedSchema = z.object({
  at_decision: keyFiguresSchema,
  now: keyFiguresSchema,
  causes: z.array(z.string()).describe('What has been done since, in words'),
});
export type Moved = z.infer<typeof movedSchema>;

/** Null unless the deal is decided and the Book no longer reads as it did then. */
export async function movedSince(platform: Platform, book: BookRow): Promise<Moved | null> {
  const decision = await standingDecision(platform, book);
  if (!decision) return null;
  const [then, live] = [await standingBook(platform, book), await loadBook(platform, book)];
  const now = keyFiguresOf(live.data);
  const hasSameFigures = Object.entries(decision.figures).every(([key, value]) =>
    isDeepStrictEqual(now[key as keyof typeof now], value),
  );
  const causes = causesOf(then, live);
  // A later release may word the same Book differently, which is no news by itself.
  const isSame = hasSameFigures && (causes.length === 0 || digestOf(then.data) === digestOf(live.data));
  if (isSame) return null;
  const release = decision.at_upgrade || decision.product_version !== packageVersion();
  return { at_decision: decision.figures, now, causes: release ? [...causes, 'Underwright was upgraded.'] : causes };
}

function causesOf(then: LoadedBook, now: LoadedBook): string[] {
  const onlyIn = (a: LoadedBook, b: LoadedBook, list: 'documents' | 'corrections'): number =>
    a.data.parsed[list].filter(({ id }) => !b.data.parsed[list].some((other) => other.id === id)).length;
  const counted: [count: number, noun: string, done: string][] = [
    [onlyIn(now, then, 'documents'), 'document', 'added'],
    [onlyIn(then, now, 'documents'), 'document', 'removed'],
    [onlyIn(now, then, 'corrections'), 'correction', 'made'],
    [onlyIn(then, now, 'corrections'), 'correction', 'undone'],
  ];
  return [
    ...counted
      .filter(([count]) => count > 0)
      .map(([count, noun, done]) => `${sayCount(count, noun)} ${count === 1 ? 'was' : 'were'} ${done}.`),
    ...(isDeepStrictEqual(then.policy, JSON.parse(JSON.stringify(now.policy))) ? [] : ['The policy changed.']),
  ];
}
