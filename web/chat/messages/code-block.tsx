import { type ReactNode, useEffect, useState } from 'react';
import type { ThemedToken } from 'shiki/core';
import { CopyButton } from '../../ui/button.tsx';
import { ScrollRegion } from '../../ui/layout.tsx';

const MAX_HIGHLIGHTED_LENGTH = 40_000;
/** Code that is still streaming is coloured in its pauses, not at every token. */
const SETTLE_MS = 40;

interface CodeBlockProps {
  label: string;
  code: string;
  language: string | undefined;
}

export function CodeBlock({ label, code, language }: CodeBlockProps): ReactNode {
  const shown = code.trimEnd();
  const coloured = useColours(shown, language?.toLowerCase());
  return (
    <div data-language={language}>
      <div className="flex h-7 items-center justify-between pt-1 pr-1 pl-3 text-xs text-muted-foreground">
        <span className="truncate">{label}</span>
        <CopyButton text={code} />
      </div>
      <ScrollRegion label={label} className="max-h-80">
        <pre className="w-fit px-3 pb-2.5 font-mono text-xs leading-5 text-foreground">
          {coloured?.lines.map((line, index) => [
            index > 0 && '\n',
            ...line.map(({ offset, content, htmlStyle }) => (
              <span key={offset} style={{ color: htmlStyle?.color }}>
                {content}
              </span>
            )),
          ])}
          {shown.slice(coloured?.code.length)}
        </pre>
      </ScrollRegion>
    </div>
  );
}

/** The colours of the code, or of as much of its start as has been coloured. */
function useColours(code: string, language: string | undefined): { code: string; lines: ThemedToken[][] } | null {
  const [coloured, setColoured] = useState<{ code: string; lines: ThemedToken[][] } | null>(null);
  useEffect(() => {
    if (!language || code.length > MAX_HIGHLIGHTED_LENGTH) return;
    const timer = setTimeout(async () => {
      const lines = await import('./highlight.ts').then(({ highlight }) => highlight(code, language)).catch(() => null);
      if (lines) setColoured({ code, lines });
    }, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [code, language]);
  return coloured && code.startsWith(coloured.code) ? coloured : null;
}
