import { text } from 'node:stream/consumers';
import type { Context } from 'hono';
import type { z } from 'zod';
import { AppError } from '../platform/errors.ts';
import { MEGABYTE } from '../platform/memory.ts';
import { cleanText } from '../platform/text.ts';

const MAX_JSON_BYTES = 8 * MEGABYTE;

export function validate<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const faults = result.error.issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length > 0 ? `${placeOf(path)}: ${message}` : message));
  throw new AppError('invalid_input', faults.join('; '));
}

/** A field keeps its own name. `funders.0.aliases.1` becomes "alias 2 of funder 1". */
function placeOf(path: PropertyKey[]): string {
  const parts: string[] = [];
  for (const step of path) {
    if (typeof step !== 'number') parts.push(String(step));
    else parts.push(`${singular(parts.pop() ?? 'item').replaceAll('_', ' ')} ${step + 1}`);
  }
  return parts.reverse().join(' of ');
}

function singular(plural: string): string {
  return plural.replace(/ies$/, 'y').replace(/(?<=as)es$|s$/, '');
}

export async function readJson(http: Context): Promise<unknown> {
  // Decoding drops the byte-order mark that Windows tools write.
  const json = await text(bodyChunks(http.req.raw, MAX_JSON_BYTES));
  try {
    return json.trim() ? JSON.parse(json, (_key, value) => (typeof value === 'string' ? cleanText(value) : value)) : {};
  } catch {
    throw new AppError('invalid_input', 'The request body is not valid JSON.');
  }
}

/** Refuses at once a body that states too great a length, and any other as it passes the limit. */
export async function* bodyChunks(request: Request, limit: number): AsyncGenerator<Uint8Array> {
  const tooLarge = new AppError('too_large', `This request may hold at most ${Math.floor(limit / MEGABYTE)} MB.`);
  if (Number(request.headers.get('content-length')) > limit) throw tooLarge;
  let size = 0;
  try {
    // Cancelling would cut the connection before the caller has the reason.
    for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
      size += chunk.byteLength;
      if (size > limit) break;
      yield chunk;
    }
  } catch {
    throw new AppError('invalid_input', 'The request broke off before its end, so nothing was stored. Send it again.');
  }
  if (size > limit) throw tooLarge;
}
