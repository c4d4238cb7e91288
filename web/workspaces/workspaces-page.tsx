import type { ReactNode } from 'react';

export default function WorkspacesPage(): ReactNode {
  return null;
}
