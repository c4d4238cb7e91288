import { useState } from 'react';
import { toast } from 'sonner';
import { api, messageOf } from '../../api/client.ts';
import { refresh } from '../../api/queries.ts';
import type { Attachment } from '../types.ts';

export interface Pending {
  file: File;
  key: number;
  /** Once it is uploaded. */
  stored?: Attachment;
}

export interface Attachments {
  pending: Pending[];
  add(files: File[]): void;
  remove(pending: Pending): void;
  /** They have been sent, and stay in the chat. */
  clear(sent: Pending[]): void;
}

let nextKey = 0;

/** The files of the message being written. Each is uploaded at once, so that sending waits for none. */
export function useAttachments(ensureChat: () => Promise<string>): Attachments {
  const [pending, setPending] = useState<Pending[]>([]);
  const clear = (gone: Pending[]): void =>
    setPending((all) => all.filter(({ key }) => !gone.some((each) => each.key === key)));

  async function upload(item: Pending): Promise<void> {
    try {
      const params = { id: await ensureChat() };
      const stored = await api.upload('/api/chats/{id}/attachments', { params, files: [item.file] });
      setPending((all) => all.map((each) => (each.key === item.key ? { ...each, stored } : each)));
    } catch (error) {
      toast.error(`${item.file.name}: ${messageOf(error)}`);
      clear([item]);
    }
  }

  async function remove(item: Pending): Promise<void> {
    clear([item]);
    const params = { id: await ensureChat(), attachment: item.stored?.id ?? '' };
    await api.delete('/api/chats/{id}/attachments/{attachment}', { params });
    await refresh('/api/chats/{id}/state');
  }

  return {
    pending,
    clear,
    add(files) {
      const added = files.map((file) => ({ file, key: nextKey++ }));
      setPending((all) => [...all, ...added]);
      for (const item of added) void upload(item);
    },
    remove: (item) => void remove(item).catch((error: unknown) => toast.error(messageOf(error))),
  };
}
