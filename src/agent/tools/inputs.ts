import { z } from 'zod';

export const pathSchema = z.string().min(1).max(4096).describe('A path in the sandbox');

export const timeoutSchema = z.coerce
  .number<number>()
  .positive()
  .max(600)
  .default(30)
  .describe('Seconds until it is ended. What it printed by then is returned');
