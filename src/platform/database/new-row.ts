import { newId } from '../ids.ts';
import { timestamp } from '../time.ts';
import type { OrganisationRow } from './tables.ts';

export function newRow(idPrefix: string, organisationId: string): OrganisationRow {
  return { id: newId(idPrefix), organisation_id: organisationId, created_at: timestamp() };
}
