import type { ReactNode } from 'react';

export default function ResearchSettings(): ReactNode {
  return null;
}
