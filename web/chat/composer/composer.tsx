import { ArrowUp, Paperclip, Square } from 'lucide-react';
import { type ClipboardEvent, type KeyboardEvent, type ReactNode, useEffect, useLayoutEffect, useRef } from 'react';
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
import { useUnsent } from './use-unsent.ts';
import { WorkspacePicker } from './workspace-picker.tsx';

export interface Settings {
  model: string | null;
  workspace_id: string | null;
}

interface ComposerProps {
  chat: Chat;
  /** Under which its unsent message is kept. */
  draftKey: string;
  settings: Settings;
  onSettings(changes: Partial<Settings>): Promise<void>;
  /** The chat's id. A draft becomes a chat here. */
  ensureChat(): Promise<string>;
}

export function Composer({ chat, draftKey, settings, onSettings, ensureChat }: ComposerProps): ReactNode {
  const { id, bookId, portfolio } = useChatScope();
  const unsent = useUnsent();
  const { text, attachments: attached } = unsent.of(draftKey);
  const setText = (typed: string): void => unsent.change(draftKey, () => ({ text: typed }));
  const field = useGrowingField(text);
  const mentions = useMentions({ workspaceId: settings.workspace_id, field, text, setText });
  const attachments = useAttachments(ensureChat);
  const { uploading } = attachments;
  const running = chat.turnId !== undefined;

  const change = useAction(onSettings);
  const stop = useAction(() => api.post('/api/chats/{id}/stop', { params: { id } }).then(refreshChats));
  const send = useAction(async () => {
    const chatId = await ensureChat();
    unsent.change(chatId, (now) => ({
      text: now.text.replace(text, ''),
      attachments: now.attachments.slice(attached.length),
    }));
    try {
      await sendMessage(chatId, { text, attachment_ids: attached.map((file) => file.id) });
    } catch (error) {
      unsent.change(chatId, (now) => ({
        text: [text, now.text].filter(Boolean).join('\n'),
        attachments: [...attached, ...now.attachments],
      }));
      throw error;
    }
  });
  const hasFiles = attached.length + uploading.length > 0;
  const hasContent = text.trim() !== '' || hasFiles;
  const ready = hasContent && uploading.length === 0 && !send.isPending;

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
      {hasFiles && (
        <div className="flex max-h-32 flex-wrap gap-1.5 overflow-y-auto px-2.5 pt-2.5">
          {attached.map((file) => (
            <FileChip key={file.id} file={file} onRemove={() => attachments.remove(file)} />
          ))}
          {uploading.map(({ key, file }) => (
            <FileChip key={key} file={file} />
          ))}
        </div>
      )}
      <textarea
        {...mentions.fieldProps}
        ref={field}
        rows={1}
        aria-label="Message"
        placeholder={
          running
            ? 'Add a message. It waits for this reply'
            : bookId
              ? 'Ask about this Book, or type / for a playbook'
              : portfolio
                ? 'Ask about your Books'
                : 'Ask anything'
        }
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={onKeyDown}
        onPaste={onPaste}
        className="block max-h-60 w-full resize-none bg-transparent px-4 pt-3 pb-1 text-base leading-6 outline-none placeholder:text-muted-foreground"
      />
      <div className="flex items-center gap-1 p-2">
        <FileButton variant="ghost" size="icon" icon={Paperclip} aria-label="Attach files" onFiles={attachments.add} />
        <WorkspacePicker
          mayChange={!id || chat.messages?.length === 0}
          value={settings.workspace_id}
          onChange={(workspace_id) => change.mutate({ workspace_id })}
        />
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
