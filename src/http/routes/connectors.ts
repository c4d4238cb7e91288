import { embedRoutes } from './connectors/embeds.ts';
import { gmailRoutes } from './connectors/gmail.ts';
import { inboxRoutes } from './connectors/inbox.ts';
import { mcpRoutes } from './connectors/mcp.ts';
import { salesforceRoutes } from './connectors/salesforce.ts';
import { webhookRoutes } from './connectors/webhooks.ts';

export const connectorRoutes = [
  ...gmailRoutes,
  ...inboxRoutes,
  ...salesforceRoutes,
  ...embedRoutes,
  ...webhookRoutes,
  ...mcpRoutes,
] as const;
