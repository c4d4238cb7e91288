import { z } from 'zod';
import { mailIdSchema, readThread } from '../../../connectors/gmail/messages.ts';
import { defineMailTool, forScreen, MAIL_FOLDER, toMarkdown, untrusted, writeMail } from './mail-tool.ts';

export const fetchThread = defineMailTool({
  name: 'fetch_thread',
  label: 'Fetch thread',
  look: { icon: 'mail' },
  description: `Returns every message of a thread, oldest first, and writes them to ${MAIL_FOLDER}/threads/{thread_id}/. Attachments are listed under their messages, not downloaded.`,
  input: z.object({ thread_id: mailIdSchema }),
  usesSandbox: true,
  async run({ thread_id }, mailbox, context) {
    const messages = await readThread(mailbox, thread_id);
    const folder = `${MAIL_FOLDER}/threads/${thread_id}`;
    const markdown = messages.map(toMarkdown).join('\n\n---\n\n');
    await writeMail(context, `${folder}/thread.md`, markdown);
    for (const message of messages) await writeMail(context, `${folder}/${message.message_id}.md`, toMarkdown(message));
    const written = `Messages: ${messages.length}. Written to ${folder}/thread.md, and each to {message_id}.md beside it.`;
    return {
      output: { path: `${folder}/thread.md`, messages: messages.map(forScreen) },
      text: `${written}\n${untrusted(markdown)}`,
    };
  },
});
