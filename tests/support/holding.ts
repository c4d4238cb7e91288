import { onTestFinished, vi } from 'vitest';

/** Uploads stay unread for the rest of the test. Returns the spy on the queue, whose calls are `[db, kind, job]`. */
export function holdReading({ jobs }) {
  const { add } = jobs;
  const spy = vi.spyOn(jobs, 'add').mockImplementation(async (db, kind, job) => {
    if (kind.name !== 'read-document') await add(db, kind, job);
  });
  onTestFinished(() => spy.mockRestore());
  return spy;
}
