import { FileSearch, TriangleAlert } from 'lucide-react';
import { createContext, type ReactNode, use } from 'react';
import { Tooltip } from '../../ui/tooltip.tsx';
import { useChatScope } from '../chat-context.ts';
import type { Citation } from '../types.ts';

/** The server's verdicts on a reply's citations. While `pending`, more may come. */
export const CitationsContext = createContext({ citations: [] as Citation[], pending: true });

/** It opens its source only if the server found it in the Book. Its tooltip says what is really printed there. */
export function CitationLink({ reference, children }: { reference: string; children: ReactNode }): ReactNode {
  const { citations, pending } = use(CitationsContext);
  const { show } = useChatScope();
  const citation = citations.find(({ ref }) => ref === reference);
  if (!citation && pending) return children;
  if (!citation?.source) {
    return (
      <Tooltip content={citation?.label ?? 'This citation was not checked'}>
        <span>
          {children}
          <span className="ml-1 rounded bg-warning-soft px-1 text-xs font-medium whitespace-nowrap text-warning">
            <TriangleAlert className="mr-0.5 inline size-3 align-[-1px]" />
            unverified
          </span>
        </span>
      </Tooltip>
    );
  }
  return (
    <Tooltip content={citation.label}>
      {/* A link, since a button cannot wrap with the sentence around it. */}
      <a
        href={`#cite:${reference}`}
        className="link decoration-dotted"
        onClick={(event) => {
          event.preventDefault();
          show({ tab: 'source', citation });
        }}
      >
        {children}
        <FileSearch className="ml-0.5 inline size-3.5 align-[-2px]" />
      </a>
    </Tooltip>
  );
}
