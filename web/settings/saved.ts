import { toast } from 'sonner';
import type { ApiPath } from '../api/client.ts';
import { refresh } from '../api/queries.ts';

/** Waits for a change, fetches again what it changed, and says so. */
export async function saved(change: Promise<unknown>, ...changed: ApiPath<'GET'>[]): Promise<void> {
  await change;
  await refresh(...changed);
  toast('Saved');
}
