import { spellOutCitations } from '../evidence/citations.ts';
import { warningsOn } from '../evidence/warnings.ts';
import { type Citation, isTool, type Message, type Part, type ToolPart } from '../messages.ts';

/** The conversation as one Markdown file that stands alone: whole addresses, and citations spelled out. */
export function chatAsMarkdown(title: string, messages: Message[], origin: string): string {
  const blocks = [`# ${title}`, ...messages.flatMap(blocksOf)].filter(Boolean);
  return `${blocks.join('\n\n').replaceAll('](/api/assets/', `](${origin}/api/assets/`)}\n`;
}

function blocksOf(message: Message): string[] {
  const citations = message.parts.flatMap((part) => (part.type === 'data-citations' ? part.data : []));
  const body = message.parts.map((part) => partAsMarkdown(part, citations));
  if (message.role === 'user') {
    const { sender, created_at } = message.metadata;
    return [`## ${sender}, ${created_at.slice(0, 16).replace('T', ' ')} UTC`, ...body];
  }
  const { model, ending } = message.metadata;
  const remarks = [...warningsOn(message.parts), ending?.message].flatMap((remark) => (remark ? `> ${remark}` : []));
  return [`## Agent${model ? ` (${model})` : ''}`, ...body, ...remarks];
}

function partAsMarkdown(part: Part, citations: Citation[]): string {
  if (isTool(part)) return toolAsMarkdown(part);
  if (part.type === 'file') return `[${part.filename}](${part.url})`;
  if (part.type === 'data-notice') return `> ${part.data.message}`;
  return part.type === 'text' ? spellOutCitations(part.text, citations) : '';
}

function toolAsMarkdown({ title, toolMetadata: look, input, output, errorText }: ToolPart): string {
  const code = look.code_field && (input as Record<string, unknown> | undefined)?.[look.code_field];
  const shownInput = typeof code === 'string' ? fenced(code, look.language) : fenced(asJson(input), 'json');
  return [`**${title}**`, shownInput, errorText ? fenced(errorText) : fenced(asJson(output), 'json')].join('\n\n');
}

function asJson(value: unknown): string {
  return JSON.stringify(value ?? null, null, 2);
}

/** The fence is longer than any run of backticks inside it. */
function fenced(code: string, language = ''): string {
  let fence = '```';
  while (code.includes(fence)) fence += '`';
  return `${fence}${language}\n${code}\n${fence}`;
}
