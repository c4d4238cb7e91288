import type { LanguageModelV3FunctionTool } from '@ai-sdk/provider';
import { z } from 'zod';
import { sha256 } from '../../platform/ids.ts';
import type { Situation } from '../context/situation.ts';
import { tokensIn } from '../history/visible.ts';
import { TOOLS } from '../tools/index.ts';
import type { Tool } from '../tools/tool.ts';
import { systemPrompt } from './system-prompt.ts';

/** What precedes the history in every request. It holds no date, name or figure, so providers can cache it. */
export interface Prefix {
  /** Differs whenever the model, or anything that it is sent here, does. */
  id: string;
  system: string;
  tools: Tool[];
  definitions: LanguageModelV3FunctionTool[];
  tokens: number;
}

export function prefixFor(situation: Situation): Prefix {
  const { chat, model } = situation;
  const tools = TOOLS.filter((tool) => tool.offered?.(situation) ?? true);
  const system = systemPrompt({
    book: chat.book_id !== null,
    workspace: chat.workspace_id !== null,
    vision: model.vision,
    toolGuidance: [...new Set(tools.flatMap(({ guidance }) => guidance ?? []))],
  });
  // OpenAI would otherwise make every optional field required.
  const strictness = model.connection.provider === 'openai' ? { strict: false } : {};
  const definitions = tools.map((tool) => ({ ...definitionOf(tool), ...strictness }));
  const text = system + JSON.stringify(definitions);
  return { id: sha256(model.id + text).slice(0, 16), system, tools, definitions, tokens: tokensIn(text) };
}

/** They take room, and each call is checked anyway. llama.cpp, which compiles schemas, gives up on a long limit. */
const LEFT_OUT = ['maxLength', 'minLength', 'maxItems', 'minItems', 'pattern', 'propertyNames'] as const;

const definitions = new WeakMap<Tool, LanguageModelV3FunctionTool>();

function definitionOf(tool: Tool): LanguageModelV3FunctionTool {
  const known = definitions.get(tool);
  if (known) return known;
  const { $schema: _, ...inputSchema } = z.toJSONSchema(tool.input, {
    io: 'input',
    target: 'draft-7',
    override({ jsonSchema }) {
      for (const keyword of LEFT_OUT) delete jsonSchema[keyword];
      if (jsonSchema.minimum === 0) delete jsonSchema.minimum;
      if (tool.describedElsewhere) delete jsonSchema.description;
    },
  });
  const { name, description } = tool;
  const definition = { type: 'function', name, description, inputSchema } as LanguageModelV3FunctionTool;
  definitions.set(tool, definition);
  return definition;
}
