import { Folder } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Segments } from '../../ui/layout.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { FileViewer } from '../file-viewer.tsx';
import { type Change, useWorkspace } from '../workspace.ts';
import { TextDiff } from './text-diff.tsx';

interface ChangeViewProps {
  change: Change;
  /** The version that made it. Without one, it is staged. */
  version?: number;
  /** It is the agent's change to what the person had staged. */
  byAgent?: boolean;
  labels?: [before: string, after: string];
  actions?: ReactNode;
}

const NOT_TEXT = /\.(pdf|doc[xm]?|dotx|xls[xm]?|xltx|ods|odt|pptx?|png|jpe?g|gif|webp|tiff?|svg|zip|parquet)$/i;

export function isPlainText(path: string): boolean {
  return !NOT_TEXT.test(path);
}

/** It fills its parent, a flex column. */
export function ChangeView({
  change,
  version,
  byAgent,
  labels = ['Before', 'After'],
  actions,
}: ChangeViewProps): ReactNode {
  const { path, before, after } = change;
  const latest = useWorkspace().version;
  const [view, setView] = useState<'Text' | 'Preview'>(isPlainText(path) ? 'Text' : 'Preview');
  if (change.kind === 'folder') {
    return (
      <EmptyState icon={Folder} title={path}>
        An empty folder is {change.change}.
      </EmptyState>
    );
  }
  return (
    <>
      <div className="flex min-h-11 shrink-0 flex-wrap items-center gap-2 border-b px-3 py-1.5">
        <h2 className="min-w-0 flex-1 basis-32 truncate font-semibold">{path}</h2>
        {actions}
        <Segments label="How to compare" options={['Text', 'Preview']} value={view} onChange={setView} />
      </div>
      {view === 'Text' ? (
        <TextDiff change={change} version={version} byAgent={byAgent} />
      ) : (
        <div className="flex min-h-0 flex-1 max-lg:flex-col max-lg:divide-y lg:divide-x">
          {before && (
            <Side label={after ? labels[0] : 'Deleted'}>
              <FileViewer
                path={path}
                {...before}
                {...(byAgent ? { beforeAgent: true } : { version: version === undefined ? latest : version - 1 })}
              />
            </Side>
          )}
          {after && (
            <Side label={before ? labels[1] : 'Added'}>
              <FileViewer path={path} {...after} version={version} />
            </Side>
          )}
        </div>
      )}
    </>
  );
}

function Side({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <section aria-label={label} className="flex min-h-0 min-w-0 flex-1 flex-col">
      <h3 className="bg-muted px-3 py-1 text-xs font-medium text-muted-foreground">{label}</h3>
      {children}
    </section>
  );
}
