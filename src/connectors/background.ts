import type { Background } from '../platform/background.ts';
import type { Platform } from '../platform/platform.ts';
import { letterBackground } from './inbox/deliver-letters.ts';
import { pollHandler } from './inbox/poll.ts';
import { addMailHandler } from './inbox/take-mail.ts';
import { salesforceBackground } from './salesforce/sync.ts';
import { webhookBackground } from './webhooks/deliveries.ts';

export function connectorBackground({ platform }: { platform: Platform }): Background {
  const intake = { jobs: [pollHandler(platform), addMailHandler(platform)], subscribers: [] };
  const parts = [intake, letterBackground(platform), salesforceBackground(platform), webhookBackground(platform)];
  return { jobs: parts.flatMap(({ jobs }) => jobs), subscribers: parts.flatMap(({ subscribers }) => subscribers) };
}
