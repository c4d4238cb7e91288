import type { ReactNode } from 'react';

export default function CrossChecks(): ReactNode {
  return null;
}
