import type { UIMessageChunk } from 'ai';
import { isOpen, isText, isTool, type Part, type TextPart, type ToolPart } from '../messages.ts';

const TOOL_STAGES: Record<ToolPart['state'], number> = {
  'input-streaming': 1,
  'input-available': 2,
  'output-available': 3,
  'output-error': 3,
};

interface Sent {
  /** Without its text, input or output, which a long turn would hold once more for every reader. */
  part: Part;
  length: number;
}

/** Knows what one reader has been sent of a reply, and turns anything newer into chunks of the UI message stream. */
export class ChunkWriter {
  readonly #sent: Sent[] = [];
  #inStep = false;

  /** The first part that may still change. */
  get firstOpen(): number {
    const index = this.#sent.findIndex(({ part }) => isOpen(part));
    return index === -1 ? this.#sent.length : index;
  }

  part(at: number, part: Part): UIMessageChunk[] {
    const sent = this.#sent[at];
    if (at > this.#sent.length || (sent && (!isOpen(sent.part) || sent.part.type !== part.type))) return [];
    if (isText(part)) return this.#text(at, part);
    if (isTool(part)) return this.#tool(at, part);
    // The format allows no part to outlast its step. If the news of one's end was lost, the database will bring it.
    if (part.type === 'step-start' && this.firstOpen < at) return [];
    this.#sent[at] = { part, length: 0 };
    if (part.type !== 'step-start') return [part];
    const closing = this.closeStep();
    this.#inStep = true;
    return [...closing, { type: 'start-step' }];
  }

  delta(at: number, offset: number, text: string): UIMessageChunk[] {
    const sent = this.#sent[at];
    if (!sent || !isOpen(sent.part) || offset > sent.length || offset + text.length <= sent.length) return [];
    const delta = text.slice(sent.length - offset);
    sent.length += delta.length;
    if (isText(sent.part)) return [{ type: `${sent.part.type}-delta`, id: String(at), delta }];
    if (!isTool(sent.part) || sent.part.state !== 'input-streaming') return [];
    return [{ type: 'tool-input-delta', toolCallId: sent.part.toolCallId, inputTextDelta: delta }];
  }

  closeStep(): UIMessageChunk[] {
    const chunks: UIMessageChunk[] = this.#inStep ? [{ type: 'finish-step' }] : [];
    this.#inStep = false;
    return chunks;
  }

  #text(at: number, part: TextPart): UIMessageChunk[] {
    const id = String(at);
    const chunks: UIMessageChunk[] = this.#sent[at] ? [] : [{ type: `${part.type}-start`, id }];
    const sent = this.#sent[at] ?? { part: { ...part, text: '', state: 'streaming' }, length: 0 };
    this.#sent[at] = sent;
    chunks.push(...this.delta(at, 0, part.text));
    sent.part = { ...part, text: '' };
    return part.state === 'done' ? [...chunks, { type: `${part.type}-end`, id }] : chunks;
  }

  #tool(at: number, { input, rawInput, output, errorText, ...part }: ToolPart): UIMessageChunk[] {
    const earlier = this.#sent[at];
    const from = earlier && isTool(earlier.part) ? TOOL_STAGES[earlier.part.state] : 0;
    const to = TOOL_STAGES[part.state];
    if (to < from) return [];
    this.#sent[at] = { part, length: earlier?.length ?? 0 };

    const { toolCallId, title, toolMetadata } = part;
    const call = { toolCallId, toolName: part.type.slice('tool-'.length), title, toolMetadata };
    const chunks: UIMessageChunk[] = from === 0 ? [{ type: 'tool-input-start', ...call }] : [];
    if (to === 1) chunks.push(...this.delta(at, 0, rawInput ?? ''));
    if (from < 2 && to >= 2) chunks.push({ type: 'tool-input-available', ...call, input });
    if (part.state === 'output-available') chunks.push({ type: 'tool-output-available', toolCallId, output });
    if (part.state === 'output-error')
      chunks.push({ type: 'tool-output-error', toolCallId, errorText: errorText ?? '' });
    return chunks;
  }
}
