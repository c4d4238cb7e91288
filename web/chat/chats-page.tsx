import type { ReactNode } from 'react';

export default function ChatsPage(): ReactNode {
  return null;
}
