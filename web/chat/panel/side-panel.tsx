import clsx from 'clsx';
import { ArrowLeft, Files, Maximize2, Minimize2, X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { api } from '../../api/client.ts';
import { DocumentViewer } from '../../previews/document-viewer.tsx';
import { FilePreview } from '../../previews/file-preview.tsx';
import { IconButton } from '../../ui/button.tsx';
import { confirmFirst } from '../../ui/confirm.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { type PanelView, useChatScope } from '../chat-context.ts';
import { FileChip } from '../file-chip.tsx';
import type { ChatFile, ChatState } from '../types.ts';
import { refreshChats } from '../use-chat.ts';
import { FigureSource } from './figure-source.tsx';
import { Network } from './network.tsx';
import { Whiteboard } from './whiteboard.tsx';

const TITLES = { files: 'Files', whiteboard: 'Whiteboard', network: 'Network', source: 'Source', figure: 'Figure' };

interface SidePanelProps {
  state: ChatState;
  view: PanelView;
  onClose(): void;
}

/** Beside the chat where there is room, and over it where there is none. */
export function SidePanel({ state, view, onClose }: SidePanelProps): ReactNode {
  const { show } = useChatScope();
  const [enlarged, setEnlarged] = useState(false);
  useFocusReturn();
  const isPreview = view.tab === 'files' && view.url !== undefined;
  const width = isPreview || view.tab === 'source' || view.tab === 'figure' ? 'md:w-[44%]' : 'md:w-88';
  return (
    <aside
      aria-label={TITLES[view.tab]}
      onKeyDown={({ key, target }) => key === 'Escape' && !(target instanceof HTMLTextAreaElement) && onClose()}
      className={clsx(
        'inset-0 z-20 flex min-w-0 shrink-0 flex-col bg-card',
        enlarged ? 'absolute' : ['max-md:absolute md:border-l', width],
      )}
    >
      <div className="flex h-11 shrink-0 items-center gap-1 border-b px-2">
        {isPreview && <IconButton icon={ArrowLeft} label="All files" onClick={() => show({ tab: 'files' })} />}
        <h2 className="flex-1 px-2 font-medium">{TITLES[view.tab]}</h2>
        <IconButton
          icon={enlarged ? Minimize2 : Maximize2}
          label={enlarged ? 'Shrink' : 'Enlarge'}
          className="max-md:hidden"
          onClick={() => setEnlarged(!enlarged)}
        />
        <IconButton icon={X} label="Close the panel" onClick={onClose} />
      </div>
      <Content state={state} view={view} />
    </aside>
  );
}

/** Closing the panel from inside would leave the keyboard nowhere. */
function useFocusReturn(): void {
  const [opener] = useState(() => document.activeElement);
  useEffect(
    () => () => {
      if (document.activeElement === document.body && opener instanceof HTMLElement)
        opener.focus({ preventScroll: true });
    },
    [opener],
  );
}

function Content({ state, view }: Omit<SidePanelProps, 'onClose'>): ReactNode {
  if (view.tab === 'whiteboard') return <Whiteboard whiteboard={state.whiteboard} />;
  if (view.tab === 'network') return <Network />;
  if (view.tab === 'figure') return <FigureSource figure={view.figure} />;
  if (view.tab === 'files')
    return view.url ? <FilePreview key={view.url} url={view.url} fill /> : <FileList files={state.files} />;
  const { ref, label, source } = view.citation;
  return (
    <>
      <p className="border-b bg-background px-4 py-2 wrap-anywhere">{label}</p>
      {source && state.book_id && <DocumentViewer key={ref} bookId={state.book_id} source={source} />}
    </>
  );
}

function FileList({ files }: { files: ChatFile[] }): ReactNode {
  const { id, canSend, show } = useChatScope();
  const remove = (name: string, attachment: string): void =>
    confirmFirst({
      title: `Delete ${name}?`,
      description: 'The agent can no longer read it, and its link stops working.',
      submitLabel: 'Delete',
      onSubmit: () =>
        api.delete('/api/chats/{id}/attachments/{attachment}', { params: { id, attachment } }).then(refreshChats),
    });
  if (files.length === 0) {
    return (
      <EmptyState icon={Files} title="No files yet">
        What you attach, and what the agent makes for you, is kept here.
      </EmptyState>
    );
  }
  const groups = [
    { title: 'Made by the agent', files: files.filter(({ made_by }) => made_by === 'agent') },
    { title: 'Attached', files: files.filter(({ made_by }) => made_by === 'person') },
  ];
  return (
    <div className="flex flex-col gap-4 overflow-y-auto p-4">
      {groups
        .filter((group) => group.files.length > 0)
        .map((group) => (
          <div key={group.title} className="flex flex-col gap-1.5">
            <h3 className="text-xs font-medium text-muted-foreground">{group.title}</h3>
            {group.files.toReversed().map(({ attachment_id, ...file }) => (
              <FileChip
                key={file.url}
                file={file}
                onRemove={canSend && attachment_id ? () => remove(file.name, attachment_id) : undefined}
                onOpen={() => show({ tab: 'files', url: file.url })}
              />
            ))}
          </div>
        ))}
    </div>
  );
}
