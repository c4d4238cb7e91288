import { z } from 'zod';
import type { BookRow } from '../../books/book-row.ts';
import type { Db } from '../../platform/database/tables.ts';
import type { Setting } from '../../platform/settings.ts';
import { decidedStatusSchema } from './schemas.ts';
import type { ApprovalRequestRow } from './tables.ts';

const approvalsSchema = z.object({
  second_approver: z
    .enum(['never', 'exceptions', 'always'])
    .default('never')
    .describe(
      'When an approval waits for another person. exceptions: outside a program, or with a decisive question open',
    ),
});
export const approvalSettings: Setting<typeof approvalsSchema> = { name: 'approvals', schema: approvalsSchema };

export const proposalSchema = z.object({
  deal_status: decidedStatusSchema,
  reason: z.string().nullable(),
  program: z.string(),
  offer_id: z.string().nullable(),
  exceptions: z.array(z.string()),
});
export type Proposal = z.infer<typeof proposalSchema>;

export const approvalRequestSchema = proposalSchema.extend({
  requested_at: z.string(),
  requested_by: z.string(),
  requested_by_id: z.string(),
  outdated: z.boolean().describe('The Book’s data has changed since, so both people must approve again'),
});
export type ApprovalRequest = z.infer<typeof approvalRequestSchema>;

/** The first approval, while it waits for a second. `digest` is of the Book's data now. */
export async function findApprovalRequest(db: Db, book: BookRow, digest: string): Promise<ApprovalRequest | null> {
  const row = await db.selectFrom('approval_requests').selectAll().where('book_id', '=', book.id).executeTakeFirst();
  if (!row) return null;
  return {
    ...JSON.parse(row.request),
    requested_at: row.created_at,
    requested_by: row.person_name,
    requested_by_id: row.person_id,
    outdated: row.digest !== digest,
  };
}

export async function putApprovalRequest(trx: Db, row: ApprovalRequestRow): Promise<void> {
  await dropApprovalRequest(trx, { id: row.book_id });
  await trx.insertInto('approval_requests').values(row).execute();
}

export async function dropApprovalRequest(db: Db, { id }: Pick<BookRow, 'id'>): Promise<void> {
  await db.deleteFrom('approval_requests').where('book_id', '=', id).execute();
}
