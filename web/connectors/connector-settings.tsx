import type { ReactNode } from 'react';
import { GmailSettings } from './gmail-settings.tsx';

export default function ConnectorSettings(): ReactNode {
  return <GmailSettings />;
}
