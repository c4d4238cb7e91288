import { z } from 'zod';
import { notFound } from '../../../platform/errors.ts';
import type { OpenBook } from '../../context/book-files.ts';
import { addProposal, type Change } from '../../proposals/proposals.ts';
import { defineTool, type Tool } from '../tool.ts';

export const reasonSchema = z.string().trim().min(1).max(1000).describe('The evidence, for the user');

const GUIDANCE = `# Proposing
You cannot change the Book or the deal, decide it, or send anything. The propose_ tools put a change before the user, and \
nothing happens until they accept it. Never say that it is done.`;

interface ProposalTool<Input extends z.ZodType<{ reason: string }>>
  extends Pick<Tool<Input>, 'name' | 'label' | 'description' | 'input' | 'describedElsewhere'> {
  changeOf(input: z.output<Input>, book: OpenBook): Change;
}

/** A tool that puts a change before a person, and tells the model what it would do. */
export function defineProposalTool<Input extends z.ZodType<{ reason: string }>>({
  changeOf,
  ...tool
}: ProposalTool<Input>): Tool {
  return defineTool<Input>({
    ...tool,
    look: { icon: 'edit' },
    guidance: GUIDANCE,
    offered: ({ book }) => book !== null,
    async run(input, { platform, sender, chat, book }) {
      if (!book) throw notFound('Book');
      const change = changeOf(input, book);
      const { id, changes, effects } = await addProposal(platform, sender, chat, input.reason, change);
      const lines = [
        `${id} awaits the user's decision; nothing has changed.`,
        // Of the rest, the words are the model's own.
        ...(change.kind === 'offer' ? changes.flatMap(({ description, text }) => [description, text ?? '']) : []),
        ...effects.map(({ metric, before, after }) => `If accepted, ${metric} goes from ${before} to ${after}.`),
      ];
      return { output: { proposal_id: id, effects }, text: lines.filter(Boolean).join('\n') };
    },
  });
}
