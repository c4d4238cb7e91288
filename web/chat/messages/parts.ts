import { assetKeyOf } from '../../previews/file-address.ts';
import type { Part, ToolPart } from '../types.ts';

/** Inside a `group`. Always there for the keyboard and for touch. */
export const SHOWN_ON_HOVER = 'opacity-0 group-hover:opacity-100 focus-within:opacity-100 pointer-coarse:opacity-100';

export function isTool(part: Part): part is ToolPart {
  return 'toolCallId' in part;
}

export function textOf(parts: Part[]): string {
  return parts.flatMap((part) => (part.type === 'text' && part.text ? [part.text] : [])).join('\n\n');
}

export function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === 'object' && value !== null ? { ...value } : {};
}

/** The addresses of this server's own files anywhere in a tool's output, also in the middle of text. */
export function assetUrlsIn(output: unknown): string[] {
  const found = JSON.stringify(output ?? null).match(/(?:https?:\/\/[^\s"\\/]+)?\/api\/assets\/[\w.-]{35,}\w/g) ?? [];
  return [...new Set(found)].filter(assetKeyOf);
}
