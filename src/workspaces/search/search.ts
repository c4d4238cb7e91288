import { setImmediate as letOthersRun } from 'node:timers/promises';
import { sql } from 'kysely';
import { z } from 'zod';
import { pageOfMark } from '../../documents/markdown/syntax.ts';
import { contains } from '../../platform/database/contains.ts';
import type { Db } from '../../platform/database/tables.ts';
import { cleanText } from '../../platform/text.ts';
import { inBatches } from '../batches.ts';
import { contentIdOf } from '../contents.ts';
import type { Parsers } from '../parsed/parsed-cache.ts';
import { textOf } from '../text.ts';
import { isFile, loadTree } from '../tree.ts';
import type { Checkout } from '../workspace-row.ts';
import { findPaths, wordsOf } from './find-paths.ts';
import { fold } from './fold.ts';

const excerptSchema = z.object({ text: z.string(), page: z.int().nullable().describe('Null in a file without pages') });
type Excerpt = z.infer<typeof excerptSchema>;

export const searchResultSchema = z.object({
  results: z
    .array(z.object({ path: z.string(), excerpt: excerptSchema.nullable() }))
    .describe('At most 30; matches by name first'),
  total: z.int(),
  unread: z.int().describe('Files that are still being read, and so far match only by name'),
});

const MAX_RESULTS = 30;
const MAX_WORDS = 12;
const CONTENTS_PER_QUERY = 200;
const EXCERPT_MARGIN = 90;
const CHUNK = /[\s\S]{1,100000}.*/g;

/** Files in the person's view whose path and text between them hold every word, or part of a word. */
export async function searchFiles(
  parsers: Parsers,
  checkout: Checkout,
  query: string,
): Promise<z.infer<typeof searchResultSchema>> {
  const { db } = parsers.platform;
  const words = wordsOf(query).slice(0, MAX_WORDS);
  if (words.length === 0) return { results: [], total: 0, unread: 0 };
  const files = new Map([...(await loadTree(db, checkout))].filter(([, entry]) => isFile(entry)));
  const held = await wordsHeld(db, checkout, [...new Set([...files.values()].map(({ content }) => content))], words);
  const heldBy = (path: string): string[] => held.get(files.get(path)?.content ?? '') ?? [];

  const byText = [...files.keys()].filter((path) =>
    words.every((word) => heldBy(path).includes(word) || fold(path).includes(word)),
  );
  const paths = [...new Set([...findPaths(files, query), ...byText.sort()])];
  const results = [];
  for (const path of paths.slice(0, MAX_RESULTS)) {
    const [file, matched] = [files.get(path), heldBy(path)];
    const text = file && matched.length > 0 ? (await textOf(parsers, checkout.workspace, file.content)).text : null;
    results.push({ path, excerpt: text ? await excerptOf(text, matched) : null });
  }
  return {
    results,
    total: paths.length,
    unread: [...files.values()].filter(({ content }) => !held.has(content)).length,
  };
}

/** Which of the words each indexed content holds. Asked in batches, since SQLite blocks the server while it looks. */
async function wordsHeld(
  db: Db,
  { workspace }: Checkout,
  contents: string[],
  words: string[],
): Promise<Map<string, string[]>> {
  const tests = words.map((word) => sql`case when ${contains(sql`words`, word)} then 'y' else 'n' end`);
  const held = new Map<string, string[]>();
  for (const batch of inBatches(contents, CONTENTS_PER_QUERY)) {
    const rows = await db
      .selectFrom('workspace_contents')
      .select(['sha256', sql<string>`${sql.join(tests, sql` || `)}`.as('marks')])
      .where(
        'id',
        'in',
        batch.map((content) => contentIdOf(workspace, content)),
      )
      .where('indexed', '=', 1)
      .execute();
    for (const { sha256, marks } of rows)
      held.set(
        sha256,
        words.filter((_, at) => marks[at] === 'y'),
      );
    await letOthersRun();
  }
  return held;
}

/** The first line that holds the most of the words. */
async function excerptOf(text: string, words: string[]): Promise<Excerpt | null> {
  let best: { line: string; at: number; page: number | null; count: number } | null = null;
  let page: number | null = null;
  for (const [chunk] of text.matchAll(CHUNK)) {
    const lines = chunk.split('\n');
    for (const [index, folded] of fold(chunk).split('\n').entries()) {
      const marked = pageOfMark(folded);
      page = marked ?? page;
      const places = marked ? [] : words.map((word) => folded.indexOf(word)).filter((at) => at >= 0);
      if (places.length > (best?.count ?? 0))
        best = { line: lines[index] ?? '', at: Math.min(...places), page, count: places.length };
    }
    if (best?.count === words.length) break;
    await letOthersRun();
  }
  return best && { text: around(best.line, best.at), page: best.page };
}

function around(line: string, at: number): string {
  const [start, end] = [Math.max(0, at - EXCERPT_MARGIN), at + 2 * EXCERPT_MARGIN];
  const part = line.slice(start, end).replace(/^[#|\s]+|[|\s]+$/g, '');
  return cleanText((start > 0 ? '…' : '') + part + (end < line.length ? '…' : ''));
}
