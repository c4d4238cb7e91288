import { z } from 'zod';
import { type SearchResult, searchMail } from '../../../connectors/gmail/search.ts';
import { defineMailTool, untrusted } from './mail-tool.ts';

export const searchInbox = defineMailTool({
  name: 'search_inbox',
  label: 'Search inbox',
  look: { icon: 'search' },
  description:
    'Searches the user’s Gmail. Returns the newest 20 matches, each with its message id, thread id, sender, subject, date and snippet.',
  input: z.object({
    query: z
      .string()
      .max(1500)
      .describe(
        'In Gmail’s syntax, such as from:billing@acme.com subject:invoice has:attachment newer_than:90d label:deals',
      ),
  }),
  async run({ query }, mailbox) {
    const result = await searchMail(mailbox, query);
    const rows = result.messages.map((message) => JSON.stringify(message)).join('\n');
    return { output: result, text: [extentOf(result), rows && untrusted(rows)].filter(Boolean).join('\n') };
  },
});

function extentOf({ messages, next_query, incomplete }: SearchResult): string {
  const notes = [
    incomplete && `This list is incomplete: ${incomplete}`,
    next_query !== null && `There are more matches than these ${messages.length}. To go on, search for: ${next_query}`,
  ].filter(Boolean);
  if (notes.length > 0) return notes.join('\n');
  return messages.length > 0 ? `Matches: ${messages.length}. There are no more.` : 'No mail matches this search.';
}
