import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

const MEANING = 'Based on a statement that does not add up';

/** Goes beside every figure whose `unreconciled` is true. */
export function Unreconciled({ when }: { when: boolean | undefined }): ReactNode {
  if (!when) return null;
  return (
    <span role="img" aria-label={MEANING} title={MEANING} className="ml-1 inline-block align-[-0.1em] text-warning">
      <TriangleAlert className="size-3.5" />
    </span>
  );
}
