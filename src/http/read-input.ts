import type { Context } from 'hono';
import type { z } from 'zod';
import { AppError } from '../platform/errors.ts';
import { cleanText } from '../platform/text.ts';
import { filesInForm } from './multipart.ts';
import type { Route, UploadedFile } from './route.ts';

const MEGABYTE = 1024 * 1024;
const MAX_JSON_BYTES = 8 * MEGABYTE;
const MAX_UPLOAD_BYTES = 256 * MEGABYTE;

export function validate<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const faults = result.error.issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message));
  throw new AppError('invalid_input', faults.join('; '));
}

export async function readJson(http: Context): Promise<unknown> {
  // Decoding drops the byte-order mark that Windows tools write.
  const json = new TextDecoder().decode(await readBytes(http, MAX_JSON_BYTES));
  try {
    return json.trim() ? JSON.parse(json, (_key, value) => (typeof value === 'string' ? cleanText(value) : value)) : {};
  } catch {
    throw new AppError('invalid_input', 'The request body is not valid JSON.');
  }
}

export async function readUpload(http: Context, kind: NonNullable<Route['upload']>): Promise<UploadedFile[]> {
  const bytes = await readBytes(http, MAX_UPLOAD_BYTES);
  if (kind === 'raw') return [{ name: '', bytes }];

  const files = await filesInForm(bytes, http.req.header('content-type') ?? '', 'file');
  if (files.length === 0)
    throw new AppError('invalid_input', 'Send multipart/form-data with a file in the field "file".');
  return files;
}

async function readBytes(http: Context, limit: number): Promise<Buffer> {
  const tooLarge = (): AppError => new AppError('too_large', `This request may hold at most ${limit / MEGABYTE} MB.`);
  if (Number(http.req.header('content-length')) > limit) throw tooLarge();
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of http.req.raw.body ?? []) {
      size += chunk.byteLength;
      if (size > limit) break;
      chunks.push(chunk);
    }
  } catch {
    throw new AppError('invalid_input', 'The request broke off before its end, so nothing was stored. Send it again.');
  }
  if (size > limit) throw tooLarge();
  return Buffer.concat(chunks);
}
