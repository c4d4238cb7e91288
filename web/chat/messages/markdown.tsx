import { Link } from '@tanstack/react-router';
import clsx from 'clsx';
import { ImageOff } from 'lucide-react';
import { type ComponentProps, isValidElement, type ReactNode, use } from 'react';
import { type Components, defaultRehypePlugins, Streamdown } from 'streamdown';
import { assetKeyOf } from '../../previews/file-address.ts';
import { ScrollRegion } from '../../ui/layout.tsx';
import { useChatScope } from '../chat-context.ts';
import { CitationLink } from './citation-link.tsx';
import { CodeBlock } from './code-block.tsx';
import { FigureMark, figureElements, withoutFigureMarks } from './figure-marks.tsx';
import { InlineFile } from './inline-file.tsx';
import { Doubted, VerdictsContext } from './verdicts.tsx';
import './markdown.css';

// No plugin for mathematics, so dollar signs are only ever money, and none for raw HTML.
const REHYPE_PLUGINS = [defaultRehypePlugins.sanitize, figureElements].filter((plugin) => plugin !== undefined);
const PLAIN_TAGS = [
  'h1',
  'h2',
  'h3',
  'h4',
  'h5',
  'h6',
  'ul',
  'ol',
  'li',
  'thead',
  'tbody',
  'tr',
  'th',
  'td',
  'blockquote',
];

const COMPONENTS = {
  ...Object.fromEntries(PLAIN_TAGS.map((tag) => [tag, tag])),
  // A preview inside a paragraph is block content.
  p: ({ children }: ComponentProps<'p'>) => <div data-paragraph>{children}</div>,
  code: ({ children }: ComponentProps<'code'>) => <code>{children}</code>,
  table: ({ children }: ComponentProps<'table'>) => (
    <ScrollRegion label="Table" className="rounded-lg border">
      <table className="data-table text-sm tabular-nums">{children}</table>
    </ScrollRegion>
  ),
  pre: Fence,
  a: Anchor,
  data: FigureMark,
  img: Picture,
} as Components;

interface MarkdownProps {
  text: string;
  streaming?: boolean;
  className?: string;
}

/** What a model wrote, which text planted in a document may have steered. It loads nothing but our own files. */
export function Markdown({ text, streaming = false, className }: MarkdownProps): ReactNode {
  return (
    <Streamdown
      parseIncompleteMarkdown={streaming}
      controls={false}
      rehypePlugins={REHYPE_PLUGINS}
      components={COMPONENTS}
      className={clsx('chat-markdown', className)}
    >
      {text}
    </Streamdown>
  );
}

function Fence({ children }: ComponentProps<'pre'>): ReactNode {
  const code = isValidElement<ComponentProps<'code'>>(children) ? children.props : {};
  const language = /language-(\S+)/.exec(code.className ?? '')?.[1];
  return (
    <div className="rounded-lg border bg-background">
      <CodeBlock
        label={language ?? 'Text'}
        code={withoutFigureMarks(String(code.children ?? ''))}
        language={language}
      />
    </div>
  );
}

function Anchor({ href = '', children }: ComponentProps<'a'>): ReactNode {
  const { show } = useChatScope();
  const bookId = /^\/books\/([\w-]+)$/.exec(href)?.[1];
  if (useIsUnsaved(href)) return <NeverSaved>{children}</NeverSaved>;
  if (bookId)
    return (
      <Link to="/books/$id" params={{ id: bookId }} className="link">
        {children}
      </Link>
    );
  if (href.startsWith('#cite:')) return <CitationLink reference={href.slice('#cite:'.length)}>{children}</CitationLink>;
  if (assetKeyOf(href)) {
    return (
      <a
        href={href}
        className="link"
        onClick={(event) => {
          if (event.ctrlKey || event.metaKey) return;
          event.preventDefault();
          show({ tab: 'files', url: href });
        }}
      >
        {children}
      </a>
    );
  }
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return children;
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer" className="link">
      {children}
    </a>
  );
}

function Picture({ src, alt }: ComponentProps<'img'>): ReactNode {
  const isOutside = /^https?:/i.test(src ?? '') && !assetKeyOf(src ?? '');
  if (useIsUnsaved(src) && !isOutside) return <NeverSaved>{alt || 'An image'}</NeverSaved>;
  if (src && assetKeyOf(src)) return <InlineFile url={src} alt={alt} />;
  return (
    <span className="inline-flex items-center gap-1.5 rounded bg-muted px-2 text-sm text-muted-foreground">
      <ImageOff className="size-3.5" />
      {alt ? `${alt} (image not loaded)` : 'Image not loaded'}
    </span>
  );
}

/** The sanitiser drops an address such as `sandbox:/tmp/a.png`, which leads to no file either. */
function useIsUnsaved(url: string | undefined): boolean {
  const { unsaved } = use(VerdictsContext);
  return url ? unsaved.some((each) => each === url || encodeURI(each) === url) : unsaved.length > 0;
}

function NeverSaved({ children }: { children: ReactNode }): ReactNode {
  return (
    <Doubted label="never saved" why="The agent links to a file that it did not save. Ask it to save the file.">
      {children}
    </Doubted>
  );
}
