/** Lines `from` up to `to` of the base give way to `text`. */
interface Replacement {
  from: number;
  to: number;
  text: string;
}

/** Comparing runs on the server's own thread, so texts further apart than this many lines are not compared. */
export const MAX_EDIT_LENGTH = 2000;

/** Both sets of edits, or null if they touch the same lines or neighbouring ones. */
export async function mergeTexts(base: string, mine: string, theirs: string): Promise<string | null> {
  const lines = linesOf(base);
  const [ours, others] = [await replacements(lines, mine), await replacements(lines, theirs)];
  if (!ours || !others) return null;

  let merged = '';
  let last: Replacement | undefined;
  for (const next of [...ours, ...others].sort((a, b) => a.from - b.from)) {
    if (last?.from === next.from && last.to === next.to && last.text === next.text) continue;
    if (last && next.from <= last.to) return null;
    merged += lines.slice(last?.to ?? 0, next.from).join('') + next.text;
    last = next;
  }
  return merged + lines.slice(last?.to ?? 0).join('');
}

async function replacements(base: string[], edited: string): Promise<Replacement[] | null> {
  const { diffArrays } = await import('diff');
  const parts = diffArrays(base, linesOf(edited), { maxEditLength: MAX_EDIT_LENGTH });
  if (!parts) return null;
  const found: Replacement[] = [];
  let at = 0;
  for (const { added, removed, value } of parts) {
    const to = added ? at : at + value.length;
    if (added || removed) {
      const open = found.at(-1)?.to === at ? found.pop() : undefined;
      found.push({ from: open?.from ?? at, to, text: (open?.text ?? '') + (added ? value.join('') : '') });
    }
    at = to;
  }
  return found;
}

function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}
