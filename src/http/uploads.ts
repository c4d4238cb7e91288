import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Busboy } from '@fastify/busboy';
import type { NamedContent, Spool } from '../platform/blobs/content.ts';
import { AppError } from '../platform/errors.ts';
import { MEGABYTE } from '../platform/memory.ts';
import { bodyChunks } from './read-input.ts';
import type { Route } from './route.ts';

const MAX_FILES = 500;
const DEFAULT_MEGABYTES = 256;
/** A file of exactly the limit must fit, with the form around it. */
const ROOM_FOR_THE_FORM = 64 * 1024;

const notAForm = (): AppError =>
  new AppError('invalid_input', 'Send complete multipart/form-data with a file in the field "file".');

/** The request's files, at least one. They go to the spool as they arrive, and none is held in memory. */
export async function receiveFiles(
  request: Request,
  { upload, uploadMegabytes = DEFAULT_MEGABYTES }: Pick<Route, 'upload' | 'uploadMegabytes'>,
  spool: Spool,
): Promise<NamedContent[]> {
  const limit = uploadMegabytes * MEGABYTE;
  if (upload === 'raw') return [{ name: '', content: await spool.add(bodyChunks(request, limit)) }];
  const files = await filesInForm(request, limit + ROOM_FOR_THE_FORM, spool);
  if (files.length === 0) throw notAForm();
  return files;
}

async function filesInForm(request: Request, limit: number, spool: Spool): Promise<NamedContent[]> {
  const form = formParser(request.headers.get('content-type') ?? '');
  const files: NamedContent[] = [];
  const failure = new AbortController();
  let spooled = Promise.resolve();
  let current: Readable | undefined;

  form.on('filesLimit', () => failure.abort(new AppError('too_large', `Send at most ${MAX_FILES} files at a time.`)));
  form.on('file', (field, stream, name) => {
    stream.on('error', () => failure.abort(notAForm()));
    if (field !== 'file') return void stream.resume();
    spooled = spooled
      .then(async () => {
        failure.signal.throwIfAborted();
        current = stream;
        // Browsers escape a quotation mark in a file's name.
        files.push({ name: name.replaceAll('%22', '"'), content: await spool.add(stream) });
      })
      .catch((error: unknown) => failure.abort(error));
  });

  await pipeline(bodyChunks(request, limit), form, { signal: failure.signal }).catch((error: unknown) => {
    failure.abort(error instanceof AppError ? error : notAForm());
    current?.destroy();
  });
  await spooled;
  failure.signal.throwIfAborted();
  return files;
}

function formParser(contentType: string): InstanceType<typeof Busboy> {
  try {
    return new Busboy({
      headers: { 'content-type': contentType },
      limits: { files: MAX_FILES, fields: 0 },
      isPartAFile: (_field, _type, name) => name !== undefined,
    });
  } catch {
    throw notAForm();
  }
}
