import { FileSearch } from 'lucide-react';
import { type ReactNode, use } from 'react';
import { Tooltip } from '../../ui/tooltip.tsx';
import { useChatScope } from '../chat-context.ts';
import { Doubted, VerdictsContext } from './verdicts.tsx';

/** It opens its source only if the server found it in the Book. Its tooltip says what is really printed there. */
export function CitationLink({ reference, children }: { reference: string; children: ReactNode }): ReactNode {
  const { citations, pending } = use(VerdictsContext);
  const { show } = useChatScope();
  const citation = citations.find(({ ref }) => ref === reference);
  if (!citation && pending) return children;
  if (!citation?.source) {
    return (
      <Doubted label="unverified" why={citation?.label ?? 'This citation was not checked'}>
        {children}
      </Doubted>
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
