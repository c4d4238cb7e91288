import { TriangleAlert } from 'lucide-react';
import { createContext, type ReactNode } from 'react';
import { Tooltip } from '../../ui/tooltip.tsx';
import type { Citation, Figure, Part } from '../types.ts';

/** What the server found when it checked a text. While `pending`, more may come. */
export interface Verdicts {
  citations: Citation[];
  figures: Figure[];
  unsaved: string[];
  pending: boolean;
}

export const NO_VERDICTS: Verdicts = { citations: [], figures: [], unsaved: [], pending: true };

export const VerdictsContext = createContext(NO_VERDICTS);

export function verdictsIn(parts: Part[], pending: boolean): Verdicts {
  return {
    citations: parts.flatMap((part) => (part.type === 'data-citations' ? part.data : [])),
    figures: parts.flatMap((part) => (part.type === 'data-figures' ? part.data.figures : [])),
    unsaved: parts.flatMap((part) => (part.type === 'data-unsaved' ? part.data.urls : [])),
    pending,
  };
}

/** Words that did not pass a check, with a label that says which. */
export function Doubted({ label, why, children }: { label: string; why: string; children: ReactNode }): ReactNode {
  return (
    <Tooltip content={why}>
      <span>
        {children}
        <span className="ml-1 rounded bg-warning-soft px-1 text-xs font-medium whitespace-nowrap text-warning">
          <TriangleAlert className="mr-0.5 inline size-3 align-[-1px]" />
          {label}
        </span>
      </span>
    </Tooltip>
  );
}
