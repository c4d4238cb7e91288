import { z } from 'zod';
import { bookShape, dealStatusSchema, keyFiguresSchema } from '../../books/schemas.ts';
import { emailSchema } from '../../identity/people.ts';
import { centsSchema, MAX_CENTS, toCents } from '../../ledger/money.ts';
import { nextCursorSchema, pageQuerySchema } from '../../platform/database/paging.ts';
import { nameSchema } from '../../platform/text.ts';

export const sortKeySchema = z.enum(['created_at', 'amount_asked', 'revenue', 'open_questions']);
export type SortKey = z.infer<typeof sortKeySchema>;

export const queueFilterSchema = z
  .object({
    search: z
      .string()
      .max(200)
      .describe('Beginnings of words in the Book’s, business’s or owners’ names, or an account’s last four digits'),
    deal_status: z.enum([...dealStatusSchema.options, 'open']).describe('open: new or in review'),
    assignee: z.string().min(1).max(100).describe('A member’s id, "me" or "none"'),
    broker: nameSchema,
    verdict: keyFiguresSchema.shape.screening,
    questions: z.enum(['open', 'none']),
    sort: sortKeySchema.describe('By default created_at. An unknown figure sorts as the lowest'),
    order: z.enum(['desc', 'asc']).describe('By default desc'),
  })
  .partial();
export type QueueFilter = z.infer<typeof queueFilterSchema>;

export const bookQuerySchema = pageQuerySchema.extend(queueFilterSchema.shape);
export type BookQuery = z.infer<typeof bookQuerySchema>;

export const submissionSchema = z.object({
  assignee: z.object({ id: z.string(), name: z.string() }).nullable(),
  broker: z.string().nullable(),
  broker_email: z.string().nullable().describe('Where letters go by default'),
  amount_asked: centsSchema.nullable().describe('As a person entered it, or else as the application states it'),
});
export type Submission = z.infer<typeof submissionSchema>;

export const submissionEditSchema = z
  .object({
    assignee_id: z.string().max(100).nullable(),
    broker: nameSchema.nullable(),
    broker_email: emailSchema.nullable(),
    amount_asked: z
      .number()
      .min(1)
      .max(MAX_CENTS / 100)
      .transform(toCents)
      .nullable(),
  })
  .partial();
export type SubmissionEdit = z.infer<typeof submissionEditSchema>;

export const listedBookSchema = z.object({
  ...bookShape,
  ...submissionSchema.shape,
  document_count: z.int(),
  figures: keyFiguresSchema.nullable(),
});
export type ListedBook = z.infer<typeof listedBookSchema>;

export const bookPageSchema = z.object({
  books: z.array(listedBookSchema),
  next_cursor: nextCursorSchema,
  catching_up: z
    .boolean()
    .describe('Figures are being computed again, so a filter or sort by them may miss or misplace Books. Ask again'),
});
export type BookPage = z.infer<typeof bookPageSchema>;
