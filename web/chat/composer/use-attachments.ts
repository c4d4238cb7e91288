import { useState } from 'react';
import { toast } from 'sonner';
import { api, messageOf } from '../../api/client.ts';
import { refresh } from '../../api/queries.ts';
import type { Attachment } from '../types.ts';
import { useUnsent } from './use-unsent.ts';

export interface Attachments {
  uploading: { key: number; file: File }[];
  add(files: File[]): void;
  remove(attachment: Attachment): void;
}

let nextKey = 0;

/** Each file is uploaded at once, so that sending waits for none, and then joins the chat's unsent message. */
export function useAttachments(ensureChat: () => Promise<string>): Attachments {
  const unsent = useUnsent();
  const [uploading, setUploading] = useState<Attachments['uploading']>([]);

  async function upload(file: File): Promise<void> {
    const key = nextKey++;
    setUploading((all) => [...all, { key, file }]);
    try {
      const id = await ensureChat();
      const stored = await api.upload('/api/chats/{id}/attachments', { params: { id }, files: [file] });
      unsent.change(id, ({ attachments }) => ({ attachments: [...attachments, stored] }));
    } catch (error) {
      toast.error(`${file.name}: ${messageOf(error)}`);
    } finally {
      setUploading((all) => all.filter((each) => each.key !== key));
    }
  }

  async function remove({ id: attachment }: Attachment): Promise<void> {
    const id = await ensureChat();
    unsent.change(id, ({ attachments }) => ({ attachments: attachments.filter((each) => each.id !== attachment) }));
    await api.delete('/api/chats/{id}/attachments/{attachment}', { params: { id, attachment } });
    await refresh('/api/chats/{id}/state');
  }

  return {
    uploading,
    add: (files) => void files.map(upload),
    remove: (attachment) => void remove(attachment).catch((error: unknown) => toast.error(messageOf(error))),
  };
}
