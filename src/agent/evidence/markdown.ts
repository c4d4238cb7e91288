import { fromMarkdown } from 'mdast-util-from-markdown';
import { visit } from 'unist-util-visit';

/** A link or an image, and where it and its words lie in the text. */
export interface Link extends Span {
  url: string;
  image: boolean;
  words: Span;
}

interface Span {
  start: number;
  end: number;
}

type Positioned = { position?: { start: { offset?: number }; end: { offset?: number } } };

const PROGRAM_LANGUAGES = /^(py|python3?|bash|sh|shell|sql|js|javascript|r)$/i;

export function linksIn(markdown: string): Link[] {
  const links: Link[] = [];
  visit(fromMarkdown(markdown), (node) => {
    if (node.type !== 'link' && node.type !== 'image' && node.type !== 'definition') return;
    const span = spanOf(node);
    const inner = 'children' in node ? node.children.map(spanOf) : [];
    const words = { start: inner[0]?.start ?? span.start, end: inner.at(-1)?.end ?? span.start };
    links.push({ ...span, url: node.url, image: node.type === 'image', words });
  });
  return links;
}

/** The text with spaces in place of what states nothing: addresses, list numbers and programs. Offsets are kept. */
export function proseOf(markdown: string): string {
  const prose = Array.from({ length: markdown.length }, (_, index): string => (markdown[index] === '\n' ? '\n' : ' '));
  visit(fromMarkdown(markdown), (node) => {
    const isOutput = node.type === 'code' && !PROGRAM_LANGUAGES.test(node.lang ?? '');
    if (!isOutput && !['text', 'inlineCode', 'html'].includes(node.type)) return;
    const { start, end } = spanOf(node);
    for (let index = start; index < end; index++) prose[index] = markdown.charAt(index);
  });
  return prose.join('');
}

function spanOf({ position }: Positioned): Span {
  return { start: position?.start.offset ?? 0, end: position?.end.offset ?? 0 };
}
