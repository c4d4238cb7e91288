import { type ReactNode, useState } from 'react';
import { api, messageOf } from '../../api/client.ts';
import { refresh } from '../../api/queries.ts';
import { Button } from '../../ui/button.tsx';
import { sayLeftOut } from '../../ui/files.tsx';
import { plural } from '../../ui/format.ts';
import { Notice, ProgressBar } from '../../ui/states.tsx';
import { CHANGED, pathIn, useWorkspace } from '../workspace.ts';

interface Progress {
  total: number;
  done: number;
  failures: string[];
}

export interface Upload extends Progress {
  start(folder: string, files: File[]): void;
  dismiss(): void;
}

const AT_ONCE = 4;
const FAILURES_SHOWN = 5;
const IDLE: Progress = { total: 0, done: 0, failures: [] };
/** What operating systems and Office leave in folders. */
const CLUTTER = /\/(\.[^/]*(\/|$)|~\$[^/]*$|Thumbs\.db$|desktop\.ini$)/i;

/** Each file is sent alone, so one that is refused stops no other. */
export function useUpload(): Upload {
  const { id } = useWorkspace();
  const [progress, setProgress] = useState(IDLE);

  async function send(folder: string, file: File): Promise<void> {
    // macOS spells accented names in a form that nobody types.
    const path = pathIn(folder, (file.webkitRelativePath || file.name).normalize('NFC'));
    const failures = await api
      .putBytes('/api/workspaces/{id}/files/{path*}', { params: { id, path }, bytes: file })
      .then(
        () => [],
        (error: unknown) => [messageOf(error).startsWith(path) ? messageOf(error) : `${path}: ${messageOf(error)}`],
      );
    setProgress((now) => ({ ...now, done: now.done + 1, failures: [...now.failures, ...failures] }));
  }

  async function start(folder: string, files: File[]): Promise<void> {
    const wanted = files.filter((file) => !CLUTTER.test(file.webkitRelativePath));
    sayLeftOut(files.map((file) => file.webkitRelativePath).filter((path) => CLUTTER.test(path)));
    setProgress((now) =>
      now.done === now.total ? { ...IDLE, total: wanted.length } : { ...now, total: now.total + wanted.length },
    );
    const queue = wanted.values();
    async function drain(): Promise<void> {
      for (const file of queue) await send(folder, file);
    }
    await Promise.all(Array.from({ length: AT_ONCE }, drain));
    await refresh(...CHANGED);
  }

  return { ...progress, start, dismiss: () => setProgress(IDLE) };
}

export function UploadStatus({ upload: { total, done, failures, dismiss } }: { upload: Upload }): ReactNode {
  if (done < total) {
    return (
      <div className="grid grid-cols-[auto_1fr] items-center gap-3 border-b bg-card px-4 py-2 tabular-nums sm:px-6">
        Uploading: {done} of {total}
        <ProgressBar label="Upload" value={done / total} />
      </div>
    );
  }
  if (failures.length === 0) return null;
  const action = (
    <Button size="sm" onClick={dismiss}>
      Dismiss
    </Button>
  );
  return (
    <Notice
      tone="danger"
      title={`${failures.length} of ${plural(total, 'file')} could not be added.`}
      action={action}
      className="rounded-none sm:px-6"
    >
      <ul>
        {[...new Set(failures)].slice(0, FAILURES_SHOWN).map((failure) => (
          <li key={failure}>{failure}</li>
        ))}
      </ul>
    </Notice>
  );
}
