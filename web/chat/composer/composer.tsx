import { ArrowUp, Paperclip, Square } from 'lucide-react';
import {
  type ClipboardEvent,
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { api } from '../../api/client.ts';
import { useAction } from '../../api/queries.ts';
import ChatConnectors from '../../connectors/chat-connectors.tsx';
import { Button } from '../../ui/button.tsx';
import { FileButton, WindowDrop } from '../../ui/files.tsx';
import { useChatScope } from '../chat-context.ts';
import { FileChip } from '../file-chip.tsx';
import { type Chat, refreshChats, sendMessage } from '../use-chat.ts';
import { useMentions } from './mentions.tsx';
import { ModelPicker } from './model-picker.tsx';
import { useAttachments } from './use-attachments.ts';
import { WorkspacePicker } from './workspace-picker.tsx';

export interface Settings {
  model: string | null;
  workspace_id: string | null;
}

interface ComposerProps {
  chat: Chat;
  settings: Settings;
  onSettings(changes: Partial<Settings>): Promise<void>;
  /** The chat's id. A draft becomes a chat here. */
  ensureChat(): Promise<string>;
}

/** What was typed and not sent, by chat, so that a look at another screen loses nothing. */
const unsent = new Map<string, string>();

export function Composer({ chat, settings, onSettings, ensureChat }: ComposerProps): ReactNode {
  const { id, bookId } = useChatScope();
  const draftKey = id || `new ${bookId}`;
  const [text, setText] = useUnsentText(draftKey);
  const field = useGrowingField(text);
  const mentions = useMentions({ workspaceId: settings.workspace_id, field, text, setText });
  const attachments = useAttachments(ensureChat);
  const { pending } = attachments;
  const running = chat.turnId !== undefined;

  const change = useAction(onSettings);
  const stop = useAction(() => api.post('/api/chats/{id}/stop', { params: { id } }).then(refreshChats));
  const send = useAction(async () => {
    const attachment_ids = pending.flatMap(({ stored }) => stored?.id ?? []);
    setText('');
    try {
      await sendMessage(await ensureChat(), { text, attachment_ids });
      attachments.clear(pending);
    } catch (error) {
      // The person may have left this chat while it waited.
      if (field.current) setText([text, field.current.value].filter(Boolean).join('\n'));
      else unsent.set(draftKey, text);
      throw error;
    }
  });
  const hasContent = text.trim() !== '' || pending.length > 0;
  const ready = hasContent && pending.every(({ stored }) => stored) && !send.isPending;

  function onKeyDown(event: KeyboardEvent): void {
    if (mentions.takesKey(event)) return;
    if (event.key === 'Escape' && running) stop.mutate();
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (ready) send.mutate();
  }

  function onPaste(event: ClipboardEvent): void {
    const { files, types } = event.clipboardData;
    // Cells copied from a spreadsheet come with a picture of themselves, but the text is what is meant.
    if (files.length === 0 || (types.includes('text/plain') && types.includes('text/html'))) return;
    event.preventDefault();
    attachments.add([...files]);
  }

  return (
    <div className="relative rounded-2xl border border-input bg-card shadow-sm has-[textarea:focus]:border-primary">
      <WindowDrop label="Drop files to attach them" onFiles={attachments.add} />
      {mentions.list}
      {pending.length > 0 && (
        <div className="flex max-h-32 flex-wrap gap-1.5 overflow-y-auto px-2.5 pt-2.5">
          {pending.map((item) => (
            <FileChip
              key={item.key}
              file={item.stored ?? item.file}
              onRemove={item.stored && (() => attachments.remove(item))}
            />
          ))}
        </div>
      )}
      <textarea
        {...mentions.fieldProps}
        ref={field}
        rows={1}
        aria-label="Message"
        placeholder={
          running ? 'Add a message. It waits for this reply' : bookId ? 'Ask about this Book' : 'Ask anything'
        }
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={onKeyDown}
        onPaste={onPaste}
        className="block max-h-60 w-full resize-none bg-transparent px-4 pt-3 pb-1 text-base leading-6 outline-none placeholder:text-muted-foreground"
      />
      <div className="flex items-center gap-1 p-2">
        <FileButton variant="ghost" size="icon" icon={Paperclip} aria-label="Attach files" onFiles={attachments.add} />
        <WorkspacePicker value={settings.workspace_id} onChange={(workspace_id) => change.mutate({ workspace_id })} />
        <ChatConnectors enabled={chat.state?.connectors ?? []} chatId={ensureChat} />
        <span className="flex-1" />
        <ModelPicker value={settings.model} onChange={(model) => change.mutate({ model })} />
        {running && (
          <Button
            size="icon"
            icon={Square}
            aria-label="Stop"
            aria-keyshortcuts="Escape"
            busy={stop.isPending}
            className="size-8 rounded-full! [&_.lucide-square]:size-3 [&_.lucide-square]:fill-current"
            onClick={() => stop.mutate()}
          />
        )}
        {(!running || hasContent) && (
          <Button
            variant="primary"
            size="icon"
            icon={ArrowUp}
            aria-label="Send"
            disabled={!ready}
            busy={send.isPending}
            className="size-8 rounded-full!"
            onClick={() => send.mutate()}
          />
        )}
      </div>
    </div>
  );
}

function useUnsentText(key: string): [string, (text: string) => void] {
  const [text, setText] = useState(unsent.get(key) ?? '');
  const keep = useEffectEvent(() => unsent.set(key, text));
  useEffect(() => () => void keep(), []);
  useEffect(() => void unsent.delete(key), [key]);
  return [text, setText];
}

/** It takes the focus when it appears, unless that would raise a phone's keyboard. */
function useGrowingField(text: string): { current: HTMLTextAreaElement | null } {
  const field = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    if (!matchMedia('(pointer: coarse)').matches) field.current?.focus();
  }, []);
  useLayoutEffect(() => {
    if (!field.current) return;
    field.current.style.height = 'auto';
    if (text) field.current.style.height = `${field.current.scrollHeight}px`;
  }, [text]);
  return field;
}
