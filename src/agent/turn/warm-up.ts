import type { LanguageModelV3StreamPart } from '@ai-sdk/provider';
import { findTool } from '../tools/tool.ts';
import type { Turn } from './turn.ts';

/** A shell command that starts Python says so near its beginning. */
const OPENING_LENGTH = 300;

/** Passes the model's stream through, and starts the sandbox while a call that needs it is still being written. */
export function warmUp({ prefix, sandbox }: Turn): TransformStream<LanguageModelV3StreamPart> {
  const commands = new Map<string, string>();
  return new TransformStream({
    transform(part, controller) {
      controller.enqueue(part);
      if (part.type === 'tool-input-start') {
        const tool = findTool(prefix.tools, part.toolName);
        if (tool?.usesSandbox) sandbox.prepare({ python: tool.look.language === 'python' });
        if (tool?.look.language === 'bash') commands.set(part.id, '');
      }
      if (part.type !== 'tool-input-delta' || !commands.has(part.id)) return;
      const opening = commands.get(part.id) + part.delta;
      commands.set(part.id, opening);
      if (opening.includes('python')) sandbox.prepare({ python: true });
      if (opening.includes('python') || opening.length > OPENING_LENGTH) commands.delete(part.id);
    },
  });
}
