import { z } from 'zod';

type Node = z.core.JSONSchema.JSONSchema;

/** A field whose description is this long is not described twice. */
const SAID_ONCE_FROM = 12;

/** Every field of a file, from the schema that the file is made by, so that it cannot drift. */
export function dictionaryOf(schema: z.ZodType): string {
  return linesOf(z.toJSONSchema(schema, { unrepresentable: 'any' }), 0, new Set()).join('\n');
}

/** The same figures describe the Book, a month and a statement. After the first time they are only named. */
function linesOf(parent: Node, depth: number, said: Set<string>): string[] {
  const indent = ' '.repeat(depth);
  const lines: string[] = [];
  const repeated: string[] = [];
  for (const field of fieldsOf(parent)) {
    const [, node] = field;
    const about = [typeOf(node), descriptionOf(node)].filter(Boolean).join('. ');
    const line = `${labelOf(field)}${about && `: ${about}`}`;
    if (said.has(line) && about.length >= SAID_ONCE_FROM) {
      repeated.push(labelOf(field));
      continue;
    }
    said.add(line);
    lines.push(indent + line, ...linesOf(node, depth + 1, said));
  }
  return repeated.length > 0 ? [...lines, `${indent}${repeated.join(', ')}: as above`] : lines;
}

/** Without the `or null` around it. */
function bare(node: Node): Node {
  return node.anyOf?.find((option) => option.type !== 'null') ?? node;
}

/** For a list, its items. */
function element(node: Node): Node {
  const { items } = bare(node);
  return typeof items === 'object' && !Array.isArray(items) ? bare(items) : bare(node);
}

function fieldsOf(node: Node): [string, Node][] {
  return Object.entries(element(node).properties ?? {}) as [string, Node][];
}

function labelOf([name, node]: [string, Node]): string {
  return bare(node).type === 'array' ? `${name}[]` : name;
}

function typeOf(node: Node): string {
  const { enum: options, format } = element(node);
  if (!options) return format === 'money' ? 'money' : '';
  return options.every((option) => descriptionOf(node).includes(String(option))) ? '' : options.join('|');
}

function descriptionOf(node: Node): string {
  return node.description ?? bare(node).description ?? '';
}
