import type { Background } from '../../platform/background.ts';
import type { Platform } from '../../platform/platform.ts';
import { letterBackground } from './deliver-letters.ts';
import { pollHandler } from './poll.ts';
import { addMailHandler } from './take-mail.ts';

export function inboxBackground(platform: Platform): Background {
  const letters = letterBackground(platform);
  return { ...letters, jobs: [pollHandler(platform), addMailHandler(platform), ...letters.jobs] };
}
