import { z } from 'zod';
import { readLabels } from '../../../connectors/gmail/labels.ts';
import { defineMailTool } from './mail-tool.ts';

export const getLabels = defineMailTool({
  name: 'get_labels',
  label: 'Get labels',
  look: { icon: 'mail' },
  description: 'Lists the mailbox’s labels and folders, each with its exact counts of total and unread messages.',
  input: z.object({}),
  async run(_input, mailbox) {
    const { found: labels, incomplete } = await readLabels(mailbox);
    return { output: { incomplete, labels } };
  },
});
