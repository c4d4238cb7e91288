import type {
  LanguageModelV3Message,
  LanguageModelV3ToolCallPart,
  LanguageModelV3ToolResultOutput,
  LanguageModelV3ToolResultPart,
} from '@ai-sdk/provider';
import type { Block, MessageEntry, Positioned, ResultEntry, StoredImage, UserEntry } from './entries.ts';

const INTERRUPTED_CALL =
  'Interrupted: the turn ended before this call returned. It may have run in part or not at all, and was not run again. Check what it did before you repeat it.';

const PORTABLE_ID = /^[\w-]{1,64}$/;

type Base64Of = (image: StoredImage) => string;

/**
 * Messages that every provider accepts: each call is followed at once by exactly one result, no text is empty, and
 * no two user messages are adjacent.
 */
export function toMessages(entries: Positioned<MessageEntry>[], base64Of: Base64Of): LanguageModelV3Message[] {
  const messages: LanguageModelV3Message[] = [];
  const usedIds = new Set<string>();

  for (const [index, entry] of entries.entries()) {
    if (entry.kind === 'user') addUserMessage(messages, entry, base64Of);
    if (entry.kind !== 'assistant') continue;

    const content: Block[] = [];
    const results: LanguageModelV3ToolResultPart[] = [];
    for (const block of entry.blocks) {
      if (block.type !== 'tool-call') {
        content.push(block);
        continue;
      }
      // Ids that one provider made may repeat, or hold characters that another refuses.
      const usable = PORTABLE_ID.test(block.toolCallId) && !usedIds.has(block.toolCallId);
      const toolCallId = usable ? block.toolCallId : `call_${entry.position}_${results.length}`;
      usedIds.add(toolCallId);
      const output = outputOf(resultFor(block, entries[index + 1 + results.length]), base64Of);
      content.push({ ...block, toolCallId });
      results.push({ type: 'tool-result', toolCallId, toolName: block.toolName, output });
    }
    if (content.some(({ type }) => type !== 'reasoning')) messages.push({ role: 'assistant', content });
    if (results.length > 0) messages.push({ role: 'tool', content: results });
  }
  return messages;
}

/** Results are stored in the order of their calls, so a crash can only leave the last ones out. */
function resultFor(call: LanguageModelV3ToolCallPart, next: MessageEntry | undefined): ResultEntry | undefined {
  return next?.kind === 'result' && next.call_id === call.toolCallId ? next : undefined;
}

function outputOf(result: ResultEntry | undefined, base64Of: Base64Of): LanguageModelV3ToolResultOutput {
  if (!result) return { type: 'error-text', value: INTERRUPTED_CALL };
  if (result.images.length === 0) return { type: result.failed ? 'error-text' : 'text', value: result.text };
  const images = result.images.map((image) => ({
    type: 'image-data' as const,
    data: base64Of(image),
    mediaType: image.media_type,
  }));
  return { type: 'content', value: [{ type: 'text', text: result.text }, ...images] };
}

function addUserMessage(messages: LanguageModelV3Message[], entry: UserEntry, base64Of: Base64Of): void {
  const content = [
    { type: 'text' as const, text: entry.text },
    ...entry.images.map((image) => ({ type: 'file' as const, data: base64Of(image), mediaType: image.media_type })),
  ];
  const last = messages.at(-1);
  if (last?.role === 'user') last.content.push(...content);
  else messages.push({ role: 'user', content });
}
