import { cutMiddle, mapStrings } from '../cut.ts';
import type { AssistantEntry, Block, Checkpoint, MessageEntry, Positioned, StoredImage } from './entries.ts';

const TRIMMED_LENGTH = 500;
const TOKENS_AROUND_AN_ENTRY = 12;

/** Tables of figures run near three bytes a token, and prose at four or more. Erring high is safe. */
const BYTES_PER_TOKEN = 3;

export interface Reader {
  prefix: string;
  vision: boolean;
}

/** The entries as this model is sent them under this checkpoint. The same inputs always give the same bytes. */
export function visibleEntries(
  entries: Positioned<MessageEntry>[],
  checkpoint: Positioned<Checkpoint>,
  reader: Reader,
): Positioned<MessageEntry>[] {
  const kept = entries
    .filter(({ position }) => position >= checkpoint.keep_from)
    .map((entry) => visibleEntry(entry, checkpoint, reader));
  if (checkpoint.summary === null) return kept;
  return [{ kind: 'user', position: 0, text: checkpoint.summary, images: [] }, ...kept];
}

function visibleEntry(
  entry: Positioned<MessageEntry>,
  checkpoint: Positioned<Checkpoint>,
  reader: Reader,
): Positioned<MessageEntry> {
  const precedes = entry.position < checkpoint.position;
  const textLimit = (precedes && checkpoint.max_length) || Infinity;
  const toolLimit = entry.position < checkpoint.trim_before ? Math.min(textLimit, TRIMMED_LENGTH) : textLimit;

  if (entry.kind === 'assistant') {
    if (!precedes && entry.prefix === reader.prefix) return entry;
    return { ...entry, blocks: unsignedBlocks(entry, textLimit, toolLimit) };
  }
  const text = cutMiddle(entry.text, entry.kind === 'user' ? textLimit : toolLimit);
  if (entry.images.length === 0 || (reader.vision && entry.position >= checkpoint.images_from)) {
    return text === entry.text ? entry : { ...entry, text };
  }
  const why = reader.vision ? 'to save room, or because the provider refused one' : 'because you cannot see images';
  return { ...entry, text: `${text}\n[${entry.images.length} image(s) left out here, ${why}.]`, images: [] };
}

/** Reasoning is signed together with all that precedes it, and is refused once any of that has changed. */
function unsignedBlocks({ blocks }: AssistantEntry, textLimit: number, toolLimit: number): Block[] {
  return blocks.flatMap((block): Block[] => {
    if (block.type === 'reasoning') return [];
    if (block.type === 'text') return [{ type: 'text', text: cutMiddle(block.text, textLimit) }];
    const input = toolLimit === Infinity ? block.input : mapStrings(block.input, (text) => cutMiddle(text, toolLimit));
    return [{ type: 'tool-call', toolCallId: block.toolCallId, toolName: block.toolName, input }];
  });
}

export function imagesOf(entry: MessageEntry): StoredImage[] {
  return entry.kind === 'assistant' ? [] : entry.images;
}

export function tokensIn(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}

const counted = new WeakMap<MessageEntry, number>();

export function tokensOf(entries: MessageEntry[]): number {
  return entries.reduce((sum, entry) => {
    const tokens = counted.get(entry) ?? countTokens(entry);
    counted.set(entry, tokens);
    return sum + tokens;
  }, 0);
}

function countTokens(entry: MessageEntry): number {
  const texts =
    entry.kind === 'assistant'
      ? entry.blocks.map((block) => (block.type === 'tool-call' ? JSON.stringify(block) : block.text))
      : [entry.text];
  const sizes = [...texts.map(tokensIn), ...imagesOf(entry).map(({ tokens }) => tokens)];
  return sizes.reduce((sum, size) => sum + size, TOKENS_AROUND_AN_ENTRY);
}
