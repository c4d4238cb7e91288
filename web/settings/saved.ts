import { toast } from 'sonner';
import { type ApiPath, type ApiReply, send } from '../api/client.ts';
import { refresh } from '../api/queries.ts';

const TOAST = 'saved';

/** Waits for a change, fetches again what it changed, and says so. */
export async function saved(change: Promise<unknown>, ...changed: ApiPath<'GET'>[]): Promise<void> {
  await change.catch((error: unknown) => {
    // That of an earlier change would stand beside the refusal.
    toast.dismiss(TOAST);
    throw error;
  });
  await refresh(...changed);
  toast('Saved', { id: TOAST });
}

type Change<Value> = (change: (now: Value) => Partial<Value>, seen?: object) => Promise<void>;

/**
 * For a setting that is saved whole: applies a change to it as it is now, so that what others saved meanwhile is kept.
 * A form that replaces whole fields says how it has `seen` them.
 */
export function changerOf<Path extends ApiPath<'GET'> & ApiPath<'PUT'>>(path: Path): Change<ApiReply<'GET', Path>> {
  return async (change, seen) => {
    const now = await send<ApiReply<'GET', Path> & object>('GET', path);
    await saved(send('PUT', path, { body: { ...now, ...change(now) }, seen: { ...now, ...seen } }), path);
  };
}
