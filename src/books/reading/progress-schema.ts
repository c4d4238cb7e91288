import { z } from 'zod';

export const readingProgressSchema = z.object({
  progress: z.object({ done: z.int(), total: z.int() }).nullable().describe('Pages, while it is being read'),
  queue: z
    .object({
      ahead: z.int().describe('Documents whose turn comes before its next. 0 while it is being worked on'),
      seconds_left: z.int().nullable().describe('An estimate, from the pace of recent work. Null until there is some'),
    })
    .nullable()
    .describe('While it is being read, or waits to be'),
});
export type ReadingProgress = z.infer<typeof readingProgressSchema>;
