import { z } from 'zod';
import type { Setting } from '../../platform/settings.ts';

const limitsSchema = z.object({
  max_rounds: z.int().min(1).max(1000).default(50).describe('Calls to the model in one turn'),
  max_minutes: z.number().min(0.01).max(1440).default(30).describe('Checked between rounds, so a command may finish'),
  max_tokens: z.int().min(1).default(1_000_000).describe('Input that was not cached, and output, over all rounds'),
});
export type TurnLimits = z.infer<typeof limitsSchema>;

export const turnLimits: Setting<typeof limitsSchema> = { name: 'turns', schema: limitsSchema };
