import { z } from 'zod';
import { assetLinkSchema } from '../assets/assets.ts';
import { sourceSchema } from '../documents/facts/source.ts';
import { usageSchema } from '../platform/models/spending.ts';

// Messages as people see them. The shapes, and so their camelCase keys, are those of the AI SDK's UI messages.

export const attachmentSchema = assetLinkSchema.extend({
  id: z.string(),
  path: z.string().describe('Where the agent finds it'),
});
export type Attachment = z.infer<typeof attachmentSchema>;

export const citationSchema = z.object({
  ref: z.string().describe('What follows #cite: in the link'),
  label: z.string().describe('What the Book holds there, in the server’s words and not the model’s'),
  source: sourceSchema.nullable().describe('Null: the Book has no such transaction, document or page'),
  transaction_id: z.string().nullable(),
});
export type Citation = z.infer<typeof citationSchema>;

export const figureSchema = z.object({
  text: z.string().describe('As the reply states it'),
  traced: z.boolean().describe('It was printed earlier in the chat. That does not prove it correct'),
  kind: z.enum(['amount', 'percentage', 'number']),
  part: z.int().describe('The index of the text part that states it'),
  offset: z.int().describe('Where it begins in that text'),
  source: z
    .object({
      from: z.enum(['tool', 'user', 'server']),
      turn_id: z.string(),
      tool_call_id: z.string().nullable(),
      line: z.string().describe('The line that holds it'),
    })
    .nullable(),
});
export type Figure = z.infer<typeof figureSchema>;

const textPartSchema = z.object({
  type: z.enum(['text', 'reasoning']),
  text: z.string(),
  state: z.enum(['streaming', 'done']),
});
export type TextPart = z.infer<typeof textPartSchema>;

export const toolLookSchema = z.object({
  icon: z.enum(['terminal', 'code', 'file', 'folder', 'eye', 'download', 'board', 'mail', 'search', 'edit', 'tool']),
  code_field: z.string().optional().describe('The input field to show as code. Without it the input is shown as JSON'),
  language: z.string().optional().describe('Of that code. Without it, that of the file named by the input’s path'),
});
export type ToolLook = z.infer<typeof toolLookSchema>;

const toolPartSchema = z.object({
  type: z.templateLiteral(['tool-', z.string()]),
  toolCallId: z.string(),
  title: z.string(),
  toolMetadata: toolLookSchema,
  state: z.enum(['input-streaming', 'input-available', 'output-available', 'output-error']),
  rawInput: z.string().optional(),
  input: z.unknown().optional(),
  output: z.unknown().optional(),
  errorText: z.string().optional(),
});
export type ToolPart = z.infer<typeof toolPartSchema>;

const partSchema = z.union([
  z.object({ type: z.literal('step-start') }),
  textPartSchema,
  toolPartSchema,
  z.object({ type: z.literal('file'), url: z.string(), mediaType: z.string(), filename: z.string() }),
  z.object({ type: z.literal('data-notice'), data: z.object({ message: z.string() }) }),
  z.object({ type: z.literal('data-citations'), data: z.array(citationSchema) }),
  z.object({ type: z.literal('data-figures'), data: z.object({ figures: z.array(figureSchema) }) }),
  z.object({
    type: z.literal('data-unsaved'),
    data: z.object({ urls: z.array(z.string()).describe('Links to files that were never saved') }),
  }),
  z.object({
    type: z.literal('data-withdrawn'),
    data: z.object({ parts: z.array(z.int()).describe('The indexes of parts from an attempt that broke off') }),
  }),
]);
export type Part = z.infer<typeof partSchema>;

/** Streamed while it is true, and never stored. */
export type Progress =
  | { type: 'data-status'; data: { message: string } }
  | { type: 'data-output'; data: { tool_call_id: string; text: string } };

const endingSchema = z.object({
  reason: z.enum([
    'answered',
    'stopped',
    'interrupted',
    'round_limit',
    'time_limit',
    'token_limit',
    'repeating',
    'cut_off',
    'failed',
  ]),
  message: z.string().nullable().describe('Null when the model answered'),
});
export type Ending = z.infer<typeof endingSchema>;

const outcomeSchema = z.object({
  model: z.string().nullable(),
  rounds: z.int(),
  usage: usageSchema,
  ending: endingSchema.nullable().describe('Null while the turn runs'),
});
export type Outcome = z.infer<typeof outcomeSchema>;

export const messageSchema = z.discriminatedUnion('role', [
  z.object({
    id: z.string().describe('Also the id of its turn'),
    role: z.literal('user'),
    parts: z.array(partSchema),
    metadata: z.object({
      sender: z.string(),
      created_at: z.string(),
      attachments: z.array(attachmentSchema),
      waiting: z.boolean().describe('Its turn has not begun'),
    }),
  }),
  z.object({ id: z.string(), role: z.literal('assistant'), parts: z.array(partSchema), metadata: outcomeSchema }),
]);
export type Message = z.infer<typeof messageSchema>;

export function isText(part: Part): part is TextPart {
  return part.type === 'text' || part.type === 'reasoning';
}

export function isTool(part: Part): part is ToolPart {
  return 'toolCallId' in part;
}

/** Whether it can still change. */
export function isOpen(part: Part): boolean {
  return 'state' in part && ['streaming', 'input-streaming', 'input-available'].includes(part.state);
}

export function textOf(parts: Part[]): string {
  return parts.flatMap((part) => (part.type === 'text' && part.text ? [part.text] : [])).join('\n\n');
}

export function replyIdOf(turnId: string): string {
  return `${turnId}_reply`;
}
