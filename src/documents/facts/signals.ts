import { z } from 'zod';
import { boxSchema } from './source.ts';

/** Every signal, with the part of the evidence that it comes from. */
export const SIGNAL_GROUPS = {
  balance_mismatch: 'arithmetic',
  total_mismatch: 'arithmetic',
  missing_page: 'arithmetic',
  broken_continuity: 'arithmetic',
  conflicting_copies: 'arithmetic',
  covered_text: 'page',
  invisible_text: 'page',
  annotation_over_text: 'page',
  typed_over_scan: 'page',
  pasted_page: 'page',
  odd_font: 'page',
  misaligned_text: 'page',
  added_out_of_order: 'page',
  earlier_revision: 'file',
  editing_software: 'file',
  modified_later: 'file',
  made_before_period_end: 'file',
  unlike_other_statements: 'file',
  ach_on_closed_day: 'content',
  dates_disagree: 'content',
  copied_rows: 'content',
  holder_mismatch: 'content',
  round_trip: 'content',
  row_not_in_feed: 'content',
  row_only_in_feed: 'content',
} as const;
export type SignalCode = keyof typeof SIGNAL_GROUPS;

export const signalGroupSchema = z.enum(['arithmetic', 'page', 'file', 'content']);
export type SignalGroup = z.infer<typeof signalGroupSchema>;

export const severitySchema = z.enum(['low', 'medium', 'high']);
export type Severity = z.infer<typeof severitySchema>;

export const signalSchema = z.object({
  code: z.enum(Object.keys(SIGNAL_GROUPS) as SignalCode[]).describe('Which check raised it'),
  severity: severitySchema.describe('low: common in honest files too'),
  message: z.string().describe('What was found, in plain words'),
  page: z.int().nullable().describe('Counted from 1; null when it is about the whole file'),
  box: boxSchema.nullable().describe('[left, top, right, bottom] in points, from the top left corner of the page'),
  evidence: z.string().describe('The text, figures or dates behind it'),
});
export type Signal = z.infer<typeof signalSchema>;

/** How a PDF was made, to compare it with the account's other statements. */
export const fileTraitsSchema = z.object({
  producer: z.string().nullable(),
  /** The font families that the amounts are set in. */
  fonts: z.array(z.string()),
});
export type FileTraits = z.infer<typeof fileTraitsSchema>;

/** What one file shows by itself. Comparing files is the Book's work. */
export const fileInspectionSchema = z.object({
  signals: z.array(signalSchema),
  /** What could not be checked, as on a scan or an export. */
  unassessed: z.array(signalGroupSchema),
  traits: fileTraitsSchema.nullable(),
});
export type FileInspection = z.infer<typeof fileInspectionSchema>;
