import type { ReactNode } from 'react';

export default function ConnectorSettings(): ReactNode {
  return null;
}
