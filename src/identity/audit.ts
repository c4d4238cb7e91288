import { z } from 'zod';
import { newRow } from '../platform/database/new-row.ts';
import { nextCursorSchema, olderThan, pageQuerySchema, toPage } from '../platform/database/paging.ts';
import type { Db } from '../platform/database/tables.ts';
import { cleanText } from '../platform/text.ts';
import { MINUTE, timestamp } from '../platform/time.ts';
import type { Actor } from './actor.ts';
import { auditChangeSchema, changesBetween } from './audit-changes.ts';

const detailSchema = z.record(z.string(), z.string());

export const auditQuerySchema = pageQuerySchema.extend({
  actor_id: z.string().optional(),
  action: z.string().optional(),
  target: z.string().optional().describe('The id of a Book, chat, workspace or other thing'),
});

export const auditPageSchema = z.object({
  entries: z.array(
    z.object({
      id: z.string(),
      created_at: z.string(),
      actor_id: z.string(),
      actor_name: z.string(),
      action: z.string(),
      target: z.string().nullable(),
      target_name: z.string().nullable(),
      detail: detailSchema,
      changes: z.array(auditChangeSchema),
    }),
  ),
  next_cursor: nextCursorSchema,
});

type Who = Pick<Actor, 'id' | 'name' | 'organisationId' | 'keyId'>;

export interface AuditEntry {
  /** A route's name, or another of that form, such as `tools.run_command`. */
  action: string;
  target: string | null;
  /** Ids, not content: the log outlives what retention deletes. */
  detail?: z.infer<typeof detailSchema>;
  /** What people call the target. Like the values below, it must hold no secret and nothing of a borrower's. */
  name?: string;
  /** The fields that differ between these two are recorded. */
  before?: object;
  after?: object;
}

export type AuditNote = Partial<AuditEntry>;

export async function audit(db: Db, actor: Who, entry: AuditEntry): Promise<void> {
  await db
    .insertInto('audit_entries')
    .values({
      ...newRow('audit', actor.organisationId),
      actor_id: actor.id,
      actor_name: actor.name,
      action: entry.action,
      target: entry.target && cleanText(entry.target),
      target_name: entry.name ?? null,
      detail: detailOf(actor, entry),
      changes: JSON.stringify(changesBetween(entry.before, entry.after)),
    })
    .execute();
}

/** An open page asks again and again, so the same look at the same thing is recorded once in ten minutes. */
export async function auditView(db: Db, actor: Who, entry: AuditEntry): Promise<void> {
  const recent = await db
    .selectFrom('audit_entries')
    .select('id')
    .where('organisation_id', '=', actor.organisationId)
    .where('target', entry.target === null ? 'is' : '=', entry.target)
    .where('created_at', '>', timestamp(-10 * MINUTE))
    .where('actor_id', '=', actor.id)
    .where('action', '=', entry.action)
    .where('detail', '=', detailOf(actor, entry))
    .executeTakeFirst();
  if (!recent) await audit(db, actor, entry);
}

function detailOf({ keyId }: Who, entry: AuditEntry): string {
  return JSON.stringify({ ...entry.detail, ...(keyId && { api_key: keyId }) });
}

export async function listAudit(
  db: Db,
  actor: Actor,
  { cursor, limit, ...filters }: z.infer<typeof auditQuerySchema>,
): Promise<z.infer<typeof auditPageSchema>> {
  const found = await db
    .selectFrom('audit_entries')
    .select(['id', 'created_at', 'actor_id', 'actor_name', 'action', 'target', 'target_name', 'detail', 'changes'])
    .where((row) => row.and({ ...filters, organisation_id: actor.organisationId }))
    .where(olderThan(cursor, 'created_at', 'id'))
    .orderBy('created_at', 'desc')
    .orderBy('id', 'desc')
    .limit(limit + 1)
    .execute();
  const { rows, next_cursor } = toPage(found, limit, 'created_at');
  const entries = rows.map((row) => ({
    ...row,
    detail: JSON.parse(row.detail),
    changes: JSON.parse(row.changes ?? '[]'),
  }));
  return { entries, next_cursor };
}

export function listAuditPeople(db: Db, { organisationId }: Actor): Promise<{ id: string; name: string }[]> {
  return db
    .selectFrom('audit_entries')
    .select(({ fn }) => ['actor_id as id', fn.max('actor_name').as('name')])
    .where('organisation_id', '=', organisationId)
    .groupBy('actor_id')
    .orderBy('name')
    .execute();
}
