import type { ReactNode } from 'react';

export default function BooksActions(): ReactNode {
  return null;
}
