import type { ReactNode } from 'react';

export default function Notifications(): ReactNode {
  return null;
}
