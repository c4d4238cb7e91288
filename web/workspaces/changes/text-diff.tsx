import { useQuery } from '@tanstack/react-query';
import clsx from 'clsx';
import { diffWordsWithSpace } from 'diff';
import type { ReactNode } from 'react';
import type { ApiReply } from '../../api/client.ts';
import { apiQuery } from '../../api/queries.ts';
import { ScrollRegion } from '../../ui/layout.tsx';
import { Loaded, Notice } from '../../ui/states.tsx';
import { type Change, useWorkspace } from '../workspace.ts';

type Hunk = ApiReply<'GET', '/api/workspaces/{id}/diff/{path*}'>['hunks'][number];

interface Line {
  sign: string;
  text: string;
  before: number | null;
  after: number | null;
  /** The line that it replaces, or that replaces it. */
  counterpart?: string;
}

const MAX_WORD_EDITS = 40;

export function TextDiff({
  change,
  version,
  byAgent,
}: {
  change: Change;
  version?: number;
  byAgent?: boolean;
}): ReactNode {
  const params = { id: useWorkspace().id, path: change.path };
  const { queryKey, queryFn } = apiQuery('/api/workspaces/{id}/diff/{path*}', {
    params,
    query: { version, before_agent: byAgent ? 'true' : undefined },
  });
  const diff = useQuery({ queryKey: [...queryKey, change.before, change.after], queryFn, gcTime: 0 });
  return (
    <Loaded query={diff}>
      {({ hunks, converted, note }) => (
        <ScrollRegion label={`Changes to ${change.path}`} className="min-h-0 flex-1">
          {(note || converted || hunks.length === 0) && (
            <Notice tone="neutral" className="m-3">
              {note ??
                (converted ? 'This compares the text read from the document, not its layout.' : 'The file is empty.')}
            </Notice>
          )}
          <table className="w-full font-mono text-xs leading-5">
            {hunks.map((hunk) => (
              <tbody key={hunk.old_start} className="not-first:border-t-8">
                {linesOf(hunk).map((line) => (
                  <DiffLine key={`${line.before} ${line.after}`} line={line} />
                ))}
              </tbody>
            ))}
          </table>
        </ScrollRegion>
      )}
    </Loaded>
  );
}

function linesOf({ old_start, new_start, lines }: Hunk): Line[] {
  let [before, after] = [old_start, new_start];
  let removed: Line[] = [];
  return lines.map((signed) => {
    const [sign, text] = [signed.charAt(0), signed.slice(1)];
    const line: Line = { sign, text, before: sign === '+' ? null : before++, after: sign === '-' ? null : after++ };
    const replaced = sign === '+' ? removed.shift() : undefined;
    if (replaced) [replaced.counterpart, line.counterpart] = [text, replaced.text];
    if (sign === '-') removed.push(line);
    if (sign === ' ') removed = [];
    return line;
  });
}

function DiffLine({ line }: { line: Line }): ReactNode {
  const margin = 'w-px px-2 text-right align-top text-muted-foreground select-none';
  return (
    <tr className={clsx(line.sign === '+' && 'bg-positive-soft', line.sign === '-' && 'bg-danger-soft')}>
      <td className={margin}>{line.before}</td>
      <td className={margin}>{line.after}</td>
      <td className={margin}>{line.sign}</td>
      <td className="pr-3 whitespace-pre-wrap wrap-anywhere">
        <Words line={line} />
      </td>
    </tr>
  );
}

/** Marks the words that differ, since one changed figure is easy to miss in a long line. */
function Words({ line: { sign, text, counterpart } }: { line: Line }): ReactNode {
  const parts = counterpart && diffWordsWithSpace(counterpart, text, { maxEditLength: MAX_WORD_EDITS });
  if (!parts) return text;
  const Mark = sign === '+' ? 'ins' : 'del';
  const look = clsx('rounded-xs font-semibold no-underline', sign === '+' ? 'bg-positive/25' : 'bg-danger/25');
  let offset = 0;
  return parts
    .filter(({ removed }) => !removed)
    .map(({ added, value }) => {
      offset += value.length;
      return added ? (
        <Mark key={offset} className={look}>
          {value}
        </Mark>
      ) : (
        value
      );
    });
}
