import type { ReactNode } from 'react';
import type { Source } from '../../api/types.ts';
import { useBook } from '../book-context.ts';

/** A value that opens the page or row it is printed on, where there is one to open. */
export function SourceLink({ source, children }: { source?: Source | null; children: ReactNode }): ReactNode {
  const { id, showSource } = useBook();
  if (id === null || !(source?.page || source?.row)) return children;
  return (
    <button type="button" className="link [text-align:inherit]" onClick={() => showSource(source)}>
      {children}
    </button>
  );
}
