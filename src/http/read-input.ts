import type { Context } from 'hono';
import type { z } from 'zod';
import { AppError } from '../platform/errors.ts';
import { cleanText } from '../platform/text.ts';
import type { Route, UploadedFile } from './route.ts';

const MEGABYTE = 1024 * 1024;
const MAX_JSON_BYTES = 8 * MEGABYTE;
const MAX_UPLOAD_BYTES = 256 * MEGABYTE;
const MAX_FILES = 500;

export function validate<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const faults = result.error.issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message));
  throw new AppError('invalid_input', faults.join('; '));
}

export async function readJson(http: Context): Promise<unknown> {
  const text = (await readBytes(http, MAX_JSON_BYTES)).toString();
  try {
    return text.trim() ? JSON.parse(text, (_key, value) => (typeof value === 'string' ? cleanText(value) : value)) : {};
  } catch {
    throw new AppError('invalid_input', 'The request body is not valid JSON.');
  }
}

export async function readUpload(http: Context, kind: NonNullable<Route['upload']>): Promise<UploadedFile[]> {
  const bytes = await readBytes(http, MAX_UPLOAD_BYTES);
  if (kind === 'raw') return [{ name: '', bytes }];

  const body = new Response(bytes, { headers: { 'content-type': http.req.header('content-type') ?? '' } });
  const form = await body.formData().catch(() => null);
  const files = form?.getAll('file').filter((entry) => typeof entry !== 'string') ?? [];
  if (files.length === 0)
    throw new AppError('invalid_input', 'Send multipart/form-data with a file in the field "file".');
  if (files.length > MAX_FILES) throw new AppError('too_large', `Send at most ${MAX_FILES} files at a time.`);
  return Promise.all(files.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })));
}

async function readBytes(http: Context, limit: number): Promise<Buffer> {
  const tooLarge = (): AppError => new AppError('too_large', `This request may hold at most ${limit / MEGABYTE} MB.`);
  if (Number(http.req.header('content-length')) > limit) throw tooLarge();
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of http.req.raw.body ?? []) {
    size += chunk.byteLength;
    if (size > limit) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
