import { z } from 'zod';
import { mailIdSchema, readMessage } from '../../../connectors/gmail/messages.ts';
import { BODY_FILE } from '../../../connectors/gmail/parts.ts';
import { defineMailTool, forScreen, MAIL_FOLDER, toMarkdown, untrusted, writeMail } from './mail-tool.ts';

export const fetchEmail = defineMailTool({
  name: 'fetch_email',
  label: 'Fetch email',
  look: { icon: 'mail' },
  description: `Returns one message and writes it to ${MAIL_FOLDER}/{message_id}/${BODY_FILE}. Attachments are listed, not downloaded.`,
  input: z.object({ message_id: mailIdSchema }),
  usesSandbox: true,
  async run({ message_id }, mailbox, context) {
    const message = await readMessage(mailbox, message_id);
    const path = `${MAIL_FOLDER}/${message_id}/${BODY_FILE}`;
    const markdown = toMarkdown(message);
    await writeMail(context, path, markdown);
    return { output: { path, ...forScreen(message) }, text: `Written to ${path}\n${untrusted(markdown)}` };
  },
});
