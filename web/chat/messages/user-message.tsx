import { Pencil, X } from 'lucide-react';
import { memo, type ReactNode, useState } from 'react';
import { api } from '../../api/client.ts';
import { useAction } from '../../api/queries.ts';
import { CopyButton, IconButton } from '../../ui/button.tsx';
import { Textarea } from '../../ui/fields.tsx';
import { Form } from '../../ui/form.tsx';
import { formatInstant } from '../../ui/format.ts';
import { useChatScope } from '../chat-context.ts';
import { FileChip } from '../file-chip.tsx';
import type { Message } from '../types.ts';
import { refreshChats, sendMessage } from '../use-chat.ts';
import { SHOWN_ON_HOVER, textOf } from './parts.ts';

export type Question = Extract<Message, { role: 'user' }>;

/** Sends it again, perhaps with other words, in place of itself and all that followed. */
export function sendAgain(chatId: string, question: Question, text = textOf(question.parts)): Promise<void> {
  const attachment_ids = question.metadata.attachments.map(({ id }) => id);
  return sendMessage(chatId, { text, attachment_ids, replaces: question.id });
}

interface UserMessageProps {
  message: Question;
  waiting: boolean;
  canEdit: boolean;
}

export const UserMessage = memo(function UserMessage({ message, waiting, canEdit }: UserMessageProps): ReactNode {
  const { id, canSend, show } = useChatScope();
  const [editing, setEditing] = useState(false);
  const { sender, created_at, attachments } = message.metadata;
  const text = textOf(message.parts);
  const withdraw = useAction(() =>
    api.delete('/api/chats/{id}/messages/{message}', { params: { id, message: message.id } }).finally(refreshChats),
  );

  if (editing) return <Editor message={message} onClose={() => setEditing(false)} />;
  return (
    <article aria-label={`Message from ${sender}`} className="group mt-2 flex flex-col items-end gap-1">
      {attachments.length > 0 && (
        <div className="flex max-w-full flex-wrap justify-end gap-1.5">
          {attachments.map((file) => (
            <FileChip key={file.id} file={file} onOpen={() => show({ tab: 'files', url: file.url })} />
          ))}
        </div>
      )}
      {text && (
        <p className="max-w-[85%] rounded-2xl bg-muted px-4 py-2.5 text-base leading-6 wrap-anywhere whitespace-pre-wrap">
          {text}
        </p>
      )}
      {waiting ? (
        <div className="flex items-center gap-1 text-xs text-muted-foreground">
          Waiting for the reply above
          {canSend && <IconButton icon={X} label="Withdraw" onClick={() => withdraw.mutate()} />}
        </div>
      ) : (
        <div className={`flex items-center text-xs text-muted-foreground ${SHOWN_ON_HOVER}`}>
          <span className="mr-1">
            {sender} · {formatInstant(created_at)}
          </span>
          <CopyButton text={text} label="Copy the message" />
          {canSend && canEdit && <IconButton icon={Pencil} label="Edit" onClick={() => setEditing(true)} />}
        </div>
      )}
    </article>
  );
});

function Editor({ message, onClose }: { message: Question; onClose(): void }): ReactNode {
  const { id } = useChatScope();
  return (
    <div className="my-2 rounded-2xl bg-muted p-3">
      <Form
        submitLabel="Send again"
        draft={`message ${message.id}`}
        onCancel={onClose}
        onSubmit={(values) => sendAgain(id, message, values.text('text'))}
      >
        <Textarea
          name="text"
          aria-label="Edit the message"
          autoFocus
          defaultValue={textOf(message.parts)}
          className="text-base"
        />
        <p className="-my-2 text-xs text-muted-foreground">Later messages are dropped. Files stay as they are now.</p>
      </Form>
    </div>
  );
}
