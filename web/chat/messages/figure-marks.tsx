import type { Element, ElementContent } from 'hast';
import { type ComponentProps, type ReactNode, use } from 'react';
import { Tooltip } from '../../ui/tooltip.tsx';
import { useChatScope } from '../chat-context.ts';
import type { Figure } from '../types.ts';
import { Doubted, VerdictsContext } from './verdicts.tsx';

// The server places figures in the Markdown's source. Private-use characters carry each place through the parser.
const MARKED = /\uE000(\d+)\uE001([^\uE002]*)\uE002/g;

export function withFigureMarks(text: string, part: number, figures: Figure[]): string {
  return figures.reduceRight((marked, figure, index) => {
    if (figure.part !== part || !text.startsWith(figure.text, figure.offset)) return marked;
    const start = figure.offset - Number(text[figure.offset - 1] === '\\');
    const end = figure.offset + figure.text.length;
    return `${marked.slice(0, start)}\uE000${index}\uE001${figure.text}\uE002${marked.slice(end)}`;
  }, text);
}

export function withoutFigureMarks(text: string): string {
  return text.replace(MARKED, '$2');
}

/** A rehype plugin that turns each marked figure into a `<data>` element. */
export function figureElements(): (tree: Element) => void {
  function convert(parent: Element, inLink: boolean): void {
    parent.children = parent.children.flatMap((child) => {
      if (child.type === 'element' && child.tagName !== 'pre') convert(child, inLink || child.tagName === 'a');
      return child.type === 'text' ? split(child.value, inLink) : child;
    });
  }
  return (tree) => convert(tree, false);
}

function split(text: string, inLink: boolean): ElementContent[] {
  // Plain text, a figure's index and its words, over and over.
  return text.split(MARKED).flatMap((value, index, pieces): ElementContent[] => {
    if (index % 3 === 1) return [];
    if (index % 3 === 0) return [{ type: 'text', value }];
    const properties = { value: pieces[index - 1], dataInLink: inLink || undefined };
    return [{ type: 'element', tagName: 'data', properties, children: [{ type: 'text', value }] }];
  });
}

/** A traced figure opens what printed it, unless it stands in a link that leads elsewhere. */
export function FigureMark({
  value,
  'data-in-link': inLink,
  children,
}: ComponentProps<'data'> & { 'data-in-link'?: boolean }): ReactNode {
  const figure = use(VerdictsContext).figures[Number(value)];
  const { show } = useChatScope();
  if (figure && !figure.traced) {
    return (
      <Doubted label="untraced" why="The agent did not compute this figure, and was not given it. It may be made up.">
        {children}
      </Doubted>
    );
  }
  if (!figure || inLink) return children;
  return (
    <Tooltip content={<span className="font-mono wrap-anywhere">{figure.source?.line}</span>}>
      <button
        type="button"
        className="cursor-pointer underline decoration-muted-foreground/60 decoration-dotted underline-offset-4 select-text hover:text-primary"
        onClick={() => show({ tab: 'figure', figure })}
      >
        {children}
      </button>
    </Tooltip>
  );
}
