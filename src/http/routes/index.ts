import { assetRoutes } from './assets.ts';
import { bookExportRoutes } from './book-exports.ts';
import { bookRoutes } from './books.ts';
import { chatRoutes } from './chats.ts';
import { connectorRoutes } from './connectors.ts';
import { correctionRoutes } from './corrections.ts';
import { dealRoutes } from './deals.ts';
import { documentRoutes } from './documents.ts';
import { followUpRoutes } from './follow-up.ts';
import { letterRoutes } from './letters.ts';
import { modelRoutes } from './models.ts';
import { organisationRoutes } from './organisation.ts';
import { policyRoutes } from './policy.ts';
import { queueRoutes } from './queue.ts';
import { researchRoutes } from './research.ts';
import { sampleRoutes } from './samples.ts';
import { sandboxRoutes } from './sandbox.ts';
import { serverRoutes } from './server.ts';
import { sessionRoutes } from './session.ts';
import { teamRoutes } from './team.ts';
import { workspaceRoutes } from './workspaces.ts';

export const routes = [
  ...serverRoutes,
  ...sessionRoutes,
  ...bookRoutes,
  ...sampleRoutes,
  ...queueRoutes,
  ...followUpRoutes,
  ...letterRoutes,
  ...bookExportRoutes,
  ...documentRoutes,
  ...correctionRoutes,
  ...dealRoutes,
  ...policyRoutes,
  ...researchRoutes,
  ...chatRoutes,
  ...sandboxRoutes,
  ...modelRoutes,
  ...workspaceRoutes,
  ...connectorRoutes,
  ...assetRoutes,
  ...teamRoutes,
  ...organisationRoutes,
] as const;
