import type { ReactNode } from 'react';

export default function BookChat(): ReactNode {
  return null;
}
