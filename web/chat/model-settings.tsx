import type { ReactNode } from 'react';

export default function ModelSettings(): ReactNode {
  return null;
}
