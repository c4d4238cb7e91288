import { z } from 'zod';
import { AppError } from '../platform/errors.ts';
import type { Parsers } from './parsed/parsed-cache.ts';
import type { Entry } from './tables.ts';
import { type FileText, MAX_TEXT_BYTES, textOf } from './text.ts';
import { isFile, loadTree, type View } from './tree.ts';
import type { Checkout } from './workspace-row.ts';

export const diffSchema = z.object({
  hunks: z.array(
    z.object({
      old_start: z.int(),
      new_start: z.int(),
      lines: z.array(z.string()).describe('Each starts with a space, a plus or a minus'),
    }),
  ),
  converted: z.boolean().describe('The Markdown of a document was compared, not the file itself'),
  note: z.string().nullable().describe('Why the hunks are not the whole story'),
});
type Diff = z.infer<typeof diffSchema>;

/** Comparing runs on the server's own thread, so texts further apart than this many lines are not compared. */
const MAX_EDIT_LENGTH = 2000;
const MAX_SHOWN_LINES = 3000;
const MAX_LINE_LENGTH = 5000;
const ABSENT: FileText = { text: '', converted: false, problem: null };

/** The person's staged change to a file, the agent's part in that, or what a version did to it. */
export async function diffFile(parsers: Parsers, checkout: Checkout, path: string, view: View = {}): Promise<Diff> {
  async function fileIn(side: View): Promise<Entry | null> {
    const entry = (await loadTree(parsers.platform.db, checkout, { ...side, paths: [path] })).get(path);
    return isFile(entry) ? entry : null;
  }
  const { version, before_agent } = view;
  const earlier = before_agent
    ? { before_agent }
    : { version: version === undefined ? checkout.workspace.version : version - 1 };
  const files = [await fileIn(earlier), await fileIn({ version })];
  if (!files.some(isFile)) throw new AppError('not_found', 'There is no such file, before or after.');
  const [before = ABSENT, after = ABSENT] = await Promise.all(
    files.map((file) => (file ? textOf(parsers, checkout.workspace, file.content) : ABSENT)),
  );

  const converted = before.converted || after.converted;
  const without = (note: string): Diff => ({ hunks: [], converted, note });
  if (before.text === null || after.text === null)
    return without(after.problem ?? before.problem ?? 'This file is not text.');
  if (!converted && files.some((file) => file && file.size > MAX_TEXT_BYTES))
    return without('Files over 8 MB are not compared.');
  const hunks = await hunksOf(before.text, after.text);
  if (!hunks) return without('Too much has changed to compare line by line.');
  if (hunks.length === 0 && files.every(isFile))
    return without('The text is the same. Only its formatting or encoding may differ.');
  return { converted, ...shortened(hunks) };
}

async function hunksOf(before: string, after: string): Promise<Diff['hunks'] | null> {
  if (!before || !after) {
    const lines = (before || after).replace(/\n$/, '').split('\n');
    return before || after
      ? [{ old_start: 1, new_start: 1, lines: lines.map((line) => (before ? '-' : '+') + line) }]
      : [];
  }
  const { structuredPatch } = await import('diff');
  const patch = structuredPatch('', '', before, after, '', '', { context: 3, maxEditLength: MAX_EDIT_LENGTH });
  if (!patch) return null;
  return patch.hunks.map(({ oldStart, newStart, lines }) => ({
    old_start: oldStart,
    new_start: newStart,
    lines: lines.filter((line) => !line.startsWith('\\')),
  }));
}

function shortened(hunks: Diff['hunks']): Pick<Diff, 'hunks' | 'note'> {
  let room = MAX_SHOWN_LINES;
  let cut = false;
  const shown = hunks.map((hunk) => {
    const lines = hunk.lines.slice(0, room);
    cut ||= lines.length < hunk.lines.length || lines.some((line) => line.length > MAX_LINE_LENGTH);
    room -= lines.length;
    return { ...hunk, lines: lines.map((line) => line.slice(0, MAX_LINE_LENGTH)) };
  });
  const note = cut ? 'The difference is long, so only part of it is shown.' : null;
  return { hunks: shown.filter(({ lines }) => lines.length > 0), note };
}
