import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';

export const auditChangeSchema = z.object({
  field: z.string().describe('With dots for a field inside another'),
  before: z.unknown().describe('Null if there was none. Of a list, the items that went'),
  after: z.unknown().describe('Null if there is none. Of a list, the items that came'),
});
export type AuditChange = z.infer<typeof auditChangeSchema>;

/** The fields that differ. A policy's lists hold thousands of items, so only those that differ are kept. */
export function changesBetween(before: unknown, after: unknown, field = ''): AuditChange[] {
  if (isDeepStrictEqual(before ?? null, after ?? null)) return [];
  if (Array.isArray(before) && Array.isArray(after)) {
    const [went, came] = [without(before, after), without(after, before)];
    return [went.length + came.length > 0 ? { field, before: went, after: came } : { field, before, after }];
  }
  const [old, now] = [before ?? {}, after ?? {}];
  if (!isRecord(old) || !isRecord(now)) return [{ field, before: before ?? null, after: after ?? null }];
  return Object.keys({ ...old, ...now }).flatMap((name) =>
    changesBetween(old[name], now[name], field ? `${field}.${name}` : name),
  );
}

function without(items: unknown[], others: unknown[]): unknown[] {
  const known = new Set(others.map((item) => JSON.stringify(item)));
  return items.filter((item) => !known.has(JSON.stringify(item)));
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
