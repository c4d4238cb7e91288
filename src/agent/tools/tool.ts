import type { z } from 'zod';
import type { Sandbox } from '../../sandbox/sandbox.ts';
import type { Situation } from '../context/situation.ts';
import type { StoredImage } from '../history/entries.ts';
import type { ToolLook } from '../messages.ts';

export interface ToolContext extends Situation {
  /** The chat's sandbox, started on first use. */
  sandbox(): Promise<Sandbox>;
  /** Narrows the chat's network for good. Call it before returning or writing mail, or anything as private. */
  markSensitive(): Promise<void>;
  /** The absolute form of a path that the model gave. */
  resolve(path: string): string;
  /** Shows text under the call while it runs. */
  print(text: string): void;
  /** A result's text is cut in the middle beyond this many characters. It depends on the model's window. */
  maxLength: number;
  maxImages: number;
}

export interface ToolResult {
  /** What people see. Any `{ url, mime_type }` of an asset inside it is previewed. */
  output: object;
  /** What the model reads. By default, the output as JSON. */
  text?: string;
  images?: StoredImage[];
  /** It ran but did not succeed, as a command that exits with 1. */
  failed?: boolean;
}

export interface Tool<Input extends z.ZodType = z.ZodType> {
  name: string;
  /** Other names that models call it by. They are accepted, not offered. */
  aliases?: string[];
  label: string;
  look: ToolLook;
  description: string;
  /** A section for the system prompt while the tool is offered. Tools may share one. It must never vary. */
  guidance?: string;
  input: Input;
  /** Another tool has the same fields, so the prompt does not describe them twice. */
  describedElsewhere?: boolean;
  /** Lets the sandbox start while the model is still writing the call. */
  usesSandbox?: boolean;
  /** Without it the tool is in every chat. */
  offered?(situation: Situation): boolean;
  /** The message of an `AppError`, `SandboxError` or `UnreadableFile` goes to the model. Other errors are logged. */
  run(input: z.output<Input>, context: ToolContext): Promise<ToolResult>;
}

/** Checks `run` against the input's schema, and lets the tool stand in a list with others. */
export function defineTool<Input extends z.ZodType>(tool: Tool<Input>): Tool {
  return tool;
}

export function findTool(tools: Tool[], name: string): Tool | undefined {
  return tools.find((tool) => tool.name === name || tool.aliases?.includes(name));
}
