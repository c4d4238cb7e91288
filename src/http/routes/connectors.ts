import { gmailRoutes } from './connectors/gmail.ts';

export const connectorRoutes = [...gmailRoutes] as const;
