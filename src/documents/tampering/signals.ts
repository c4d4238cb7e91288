import { z } from 'zod';
import { boxSchema } from '../source.ts';

export const signalSchema = z.object({
  code: z.string(),
  severity: z.enum(['low', 'medium', 'high']),
  message: z.string(),
  page: z.int().nullable(),
  box: boxSchema.nullable(),
  evidence: z.string(),
});
export type Signal = z.infer<typeof signalSchema>;

/** What one file shows by itself. Comparing files is the Book's work. */
export const fileInspectionSchema = z.object({ signals: z.array(signalSchema) });
export type FileInspection = z.infer<typeof fileInspectionSchema>;
