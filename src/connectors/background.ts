import type { Background } from '../platform/background.ts';
import type { Platform } from '../platform/platform.ts';
import { inboxBackground } from './inbox/background.ts';
import { salesforceBackground } from './salesforce/sync.ts';
import { webhookBackground } from './webhooks/deliveries.ts';

export function connectorBackground({ platform }: { platform: Platform }): Background {
  const parts = [inboxBackground(platform), salesforceBackground(platform), webhookBackground(platform)];
  return { jobs: parts.flatMap(({ jobs }) => jobs), subscribers: parts.flatMap(({ subscribers }) => subscribers) };
}
