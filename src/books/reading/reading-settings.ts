import { z } from 'zod';
import type { Setting } from '../../platform/settings.ts';

const schema = z.object({
  use_model: z
    .boolean()
    .default(true)
    .describe('Sends the connected model the pages that rules could not read. Its reading must pass the same checks'),
  ask_about_questions: z
    .boolean()
    .optional()
    .describe(
      'Sends the connected model the rows of each open question, once, for its view. Left out, it is as use_model',
    ),
});

export const readingSettings: Setting<typeof schema> = { name: 'reading', schema };
