import { z } from 'zod';
import type { Actor } from '../../identity/actor.ts';
import { newRow } from '../../platform/database/new-row.ts';
import type { Db, OrganisationRow } from '../../platform/database/tables.ts';
import { AppError, notFound } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import { lockOrganisation } from '../../platform/settings.ts';
import { nameSchema } from '../../platform/text.ts';
import { queueFilterSchema } from './schemas.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    queue_views: OrganisationRow & { owner_id: string; name: string; shared: number; filter: string };
  }
}

const MOST_VIEWS = 50;

export const newViewSchema = z.object({
  name: nameSchema,
  filter: queueFilterSchema,
  shared: z.boolean().default(false).describe('Everyone in the organisation sees it'),
});

export const viewSchema = newViewSchema.extend({ id: z.string(), can_delete: z.boolean() });
type View = z.infer<typeof viewSchema>;

export async function listViews(db: Db, actor: Actor): Promise<View[]> {
  const rows = await db
    .selectFrom('queue_views')
    .selectAll()
    .where('organisation_id', '=', actor.organisationId)
    .where((row) => row.or([row('owner_id', '=', actor.id), row('shared', '=', 1)]))
    .orderBy('name')
    .execute();
  return rows.map(({ id, name, filter, shared, owner_id }) => ({
    id,
    name,
    filter: JSON.parse(filter),
    shared: shared === 1,
    can_delete: owner_id === actor.id || actor.role === 'admin',
  }));
}

export function saveView(platform: Platform, actor: Actor, view: z.infer<typeof newViewSchema>): Promise<View> {
  return platform.transaction(async (trx) => {
    await lockOrganisation(trx, actor.organisationId);
    const views = await listViews(trx, actor);
    if (views.some(({ name }) => name === view.name)) {
      throw new AppError('conflict', `There is a view named “${view.name}” already. Choose another name.`);
    }
    if (views.length >= MOST_VIEWS) throw new AppError('conflict', `At most ${MOST_VIEWS} views. Delete one first.`);
    const row = { ...newRow('view', actor.organisationId), owner_id: actor.id, name: view.name };
    await trx
      .insertInto('queue_views')
      .values({ ...row, shared: Number(view.shared), filter: JSON.stringify(view.filter) })
      .execute();
    return { ...view, id: row.id, can_delete: true };
  });
}

export async function deleteView(db: Db, actor: Actor, id: string): Promise<void> {
  const view = (await listViews(db, actor)).find((each) => each.id === id);
  if (!view) throw notFound('view');
  if (!view.can_delete) throw new AppError('forbidden', 'Only its creator or an admin can delete a shared view.');
  await db.deleteFrom('queue_views').where('id', '=', id).execute();
}
