import type { ReactNode } from 'react';
import { useHasRole } from '../api/session.ts';
import { Card } from '../ui/layout.tsx';
import { CopyField } from './copy-field.tsx';
import { GmailSettings } from './gmail-settings.tsx';
import { SalesforceSettings } from './salesforce-settings.tsx';
import { WebhookSettings } from './webhook-settings.tsx';

export default function ConnectorSettings(): ReactNode {
  const isAdmin = useHasRole('admin');
  return (
    <>
      <GmailSettings />
      {isAdmin && <SalesforceSettings />}
      {isAdmin && <WebhookSettings />}
      <Card
        title="MCP"
        description="Lets another assistant list Books, read their figures and make new ones. Give it this address, and an API key as its bearer token."
      >
        <CopyField label="Server address" text={`${location.origin}/api/mcp`} />
      </Card>
    </>
  );
}
