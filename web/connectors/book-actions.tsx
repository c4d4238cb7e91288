import type { ReactNode } from 'react';

export default function BookActions(): ReactNode {
  return null;
}
