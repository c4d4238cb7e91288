import { z } from 'zod';
import { downloadAttachments, mailIdSchema } from '../../../connectors/gmail/messages.ts';
import { defineMailTool, MAIL_FOLDER, untrusted } from './mail-tool.ts';

export const fetchAttachment = defineMailTool({
  name: 'fetch_attachment',
  label: 'Fetch attachment',
  look: { icon: 'download' },
  description: `Downloads a message’s attachments to ${MAIL_FOLDER}/{message_id}/ and returns their paths.`,
  input: z.object({
    message_id: mailIdSchema,
    attachments: z.array(z.string()).max(100).optional().describe('Ids or file names, as listed. All by default'),
  }),
  usesSandbox: true,
  async run({ message_id, attachments }, mailbox, { sandbox }) {
    const files = [];
    for (const { id, filename, mime_type, size, bytes } of await downloadAttachments(
      mailbox,
      message_id,
      attachments,
    )) {
      const path = `${MAIL_FOLDER}/${message_id}/${filename}`;
      await (await sandbox()).writeFile(path, bytes);
      files.push({ id, path, mime_type, size });
    }
    // The sender chose the names.
    return { output: { files }, text: untrusted(files.map((file) => JSON.stringify(file)).join('\n')) };
  },
});
