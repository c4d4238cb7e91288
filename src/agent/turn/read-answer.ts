import type {
  LanguageModelV3FinishReason,
  LanguageModelV3StreamPart,
  SharedV3ProviderMetadata,
} from '@ai-sdk/provider';
import { newId } from '../../platform/ids.ts';
import type { Prices } from '../../platform/models/connections.ts';
import { NO_USAGE, type Usage, usageOf } from '../../platform/models/spending.ts';
import { cleanText } from '../../platform/text.ts';
import { cleanJson } from '../cut.ts';
import type { Block } from '../history/entries.ts';
import { isTool } from '../messages.ts';
import type { Reply } from '../reply/reply.ts';
import { findTool, type Tool } from '../tools/tool.ts';

export interface Call {
  id: string;
  name: string;
  input: Record<string, unknown>;
  /** Why it must not run, in words for the model. */
  fault: string | null;
  /** Its part of the reply. */
  at: number;
}

export interface Answer {
  blocks: Block[];
  text: string;
  calls: Call[];
  finish: 'complete' | 'length' | 'refused' | 'broken';
  usage: Usage;
}

/** A text, reasoning or call while it streams. */
interface Draft {
  type: Block['type'];
  text: string;
  at: number | null;
  metadata: SharedV3ProviderMetadata | undefined;
  call?: { id: string; name: string; whole: boolean };
}

type Piece = Extract<LanguageModelV3StreamPart, { type: `${'text' | 'reasoning'}-${string}` }>;

const CUT_OFF =
  'Your reply was cut off in the middle of this call, so it was not run. Send the work in smaller pieces, over several calls.';

/** Shows the model's stream as it arrives, and gathers it into an answer. */
export async function readAnswer(
  stream: ReadableStream<LanguageModelV3StreamPart>,
  { reply, tools, prices }: { reply: Reply; tools: Tool[]; prices: Prices | null },
): Promise<Answer> {
  const drafts = new Drafts(reply, tools);
  let finish: Answer['finish'] = 'broken';
  let usage = NO_USAGE;
  reply.add({ type: 'step-start' });

  for await (const part of stream) {
    switch (part.type) {
      case 'text-start':
      case 'text-delta':
      case 'text-end':
        drafts.addText('text', part);
        break;
      case 'reasoning-start':
      case 'reasoning-delta':
      case 'reasoning-end':
        drafts.addText('reasoning', part);
        break;
      case 'tool-input-start':
        drafts.beginCall(part.id, part.toolName);
        break;
      case 'tool-input-delta':
        drafts.addInput(part.id, part.delta);
        break;
      case 'tool-call':
        drafts.endCall(part);
        break;
      case 'finish':
        finish = finishOf(part.finishReason);
        usage = usageOf(part.usage, prices);
        break;
      case 'error':
        throw part.error;
    }
  }
  return { ...gather(reply, drafts.all, finish), finish, usage };
}

function finishOf({ unified, raw }: LanguageModelV3FinishReason): Answer['finish'] {
  if (unified === 'length') return 'length';
  if (unified === 'content-filter') return 'refused';
  return unified === 'error' || (unified === 'other' && raw === undefined) ? 'broken' : 'complete';
}

class Drafts {
  readonly all: Draft[] = [];
  readonly #open = new Map<string, Draft>();
  readonly #reply: Reply;
  readonly #tools: Tool[];

  constructor(reply: Reply, tools: Tool[]) {
    this.#reply = reply;
    this.#tools = tools;
  }

  addText(type: 'text' | 'reasoning', piece: Piece): void {
    const key = `${type} ${piece.id}`;
    const draft = this.#open.get(key) ?? this.#begin(key, { type, text: '', at: null, metadata: undefined });
    draft.metadata = piece.providerMetadata ?? draft.metadata;
    if (piece.type.endsWith('-end')) this.#open.delete(key);
    if (!('delta' in piece) || !piece.delta) return;
    draft.text += piece.delta;
    if (draft.at !== null) this.#reply.append(draft.at, piece.delta);
    else if (draft.text.trim()) draft.at = this.#reply.add({ type, text: draft.text, state: 'streaming' });
  }

  beginCall(sentId: string, sentName: string): Draft {
    // Some servers number each round's calls from the start, and a reader of the reply tells calls apart by id.
    const isTaken = this.#reply.parts.some((part) => isTool(part) && part.toolCallId === sentId);
    const id = sentId && !isTaken ? sentId : newId('call');
    const name = sentName.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed';
    const tool = findTool(this.#tools, name);
    const at = this.#reply.add({
      type: `tool-${tool?.name ?? name}`,
      toolCallId: id,
      title: tool?.label ?? name,
      toolMetadata: tool?.look ?? { icon: 'tool' },
      state: 'input-streaming',
    });
    const call = { id, name, whole: false };
    return this.#begin(`call ${sentId}`, { type: 'tool-call', text: '', at, metadata: undefined, call });
  }

  addInput(id: string, delta: string): void {
    const draft = this.#open.get(`call ${id}`);
    if (!draft?.call || draft.at === null) return;
    draft.text += delta;
    this.#reply.append(draft.at, delta);
  }

  endCall(part: Extract<LanguageModelV3StreamPart, { type: 'tool-call' }>): void {
    const key = `call ${part.toolCallId}`;
    const draft = this.#open.get(key) ?? this.beginCall(part.toolCallId, part.toolName);
    this.#open.delete(key);
    Object.assign(draft, { text: part.input, metadata: part.providerMetadata, call: { ...draft.call, whole: true } });
  }

  #begin(key: string, draft: Draft): Draft {
    this.all.push(draft);
    this.#open.set(key, draft);
    return draft;
  }
}

function gather(reply: Reply, drafts: Draft[], finish: Answer['finish']): Pick<Answer, 'blocks' | 'text' | 'calls'> {
  const blocks: Block[] = [];
  const calls: Call[] = [];
  for (const draft of drafts) {
    const { type, text, at, call, metadata: providerOptions } = draft;
    if (type === 'reasoning') blocks.push({ type, text, providerOptions });
    if (type === 'text' && text.trim()) blocks.push({ type, text: cleanText(text), providerOptions });
    if (!call || at === null) continue;

    const parsed = parseInput(text);
    // A server may close a cut call's JSON for it, so the last call of a cut reply is never trusted.
    const cut = !call.whole || (finish === 'length' && draft === drafts.at(-1));
    const fault = cut ? CUT_OFF : parsed ? null : 'The arguments were not a valid JSON object, so nothing was run.';
    const input = parsed ?? {};
    blocks.push({ type: 'tool-call', toolCallId: call.id, toolName: call.name, input, providerOptions });
    calls.push({ id: call.id, name: call.name, input, fault, at });
    reply.updateTool(at, { state: 'input-available', input });
  }
  const texts = blocks.flatMap((block) => (block.type === 'text' ? [block.text] : []));
  return { blocks, calls, text: texts.join('\n\n') };
}

function parseInput(text: string): Record<string, unknown> | null {
  try {
    const value = JSON.parse(text.trim() || '{}');
    return typeof value === 'object' && value !== null && !Array.isArray(value) ? cleanJson(value) : null;
  } catch {
    return null;
  }
}
