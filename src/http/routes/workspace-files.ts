import { posix } from 'node:path';
import { Readable } from 'node:stream';
import { z } from 'zod';
import { contentTypeOf } from '../../assets/assets.ts';
import { untrustedFileHeaders } from '../../assets/serving.ts';
import { MEGABYTE, workMemory } from '../../platform/memory.ts';
import { safeFileName } from '../../platform/text.ts';
import { zipOf } from '../../workspaces/archive.ts';
import { blobKeyOf, readContent } from '../../workspaces/contents.ts';
import {
  entrySchema,
  getFile,
  listEntries,
  makeFolder,
  movePath,
  putFile,
  removePath,
} from '../../workspaces/files.ts';
import { MAX_FILE_BYTES } from '../../workspaces/limits.ts';
import { pathSchema } from '../../workspaces/paths.ts';
import { versionNumberSchema } from '../../workspaces/versions.ts';
import { checkoutOf } from '../checkout-of.ts';
import { validate } from '../read-input.ts';
import { route } from '../route.ts';

const PAGE_SIDE = 1600;
const atVersion = z.object({
  version: versionNumberSchema.optional().describe('By default, the latest with the caller’s staged changes'),
});
const fileView = atVersion.extend({
  before_agent: z.stringbool().optional().describe('As the caller had it before the agent’s staged changes'),
});

export const workspaceFileRoutes = [
  route({
    name: 'workspaces.list_files',
    method: 'GET',
    path: '/api/workspaces/{id}/files',
    summary: 'Every file and folder, by path',
    access: 'viewer',
    scope: 'workspaces',
    query: atVersion,
    reply: z.object({ entries: z.array(entrySchema) }),
    handle: async (call) => ({
      entries: await listEntries(call.platform.db, await checkoutOf(call), call.query.version),
    }),
  }),
  route({
    name: 'workspaces.get_file',
    method: 'GET',
    path: '/api/workspaces/{id}/files/{path*}',
    summary: 'A file’s bytes. The ETag is their SHA-256',
    access: 'viewer',
    scope: 'workspaces',
    query: fileView.extend({ download: z.stringbool().default(false) }),
    produces: 'application/octet-stream',
    audit: true,
    async handle(call) {
      const { platform, params, query, http } = call;
      const checkout = await checkoutOf(call);
      const { content, size } = await getFile(platform.db, checkout, params.path, query);
      const file = { name: posix.basename(params.path), content_type: contentTypeOf(params.path) };
      const framed = http.req.header('sec-fetch-dest') === 'iframe';
      const headers = untrustedFileHeaders(file, { download: query.download, framed });
      return new Response(Readable.toWeb(await platform.blobs.stream(blobKeyOf(checkout.workspace, content))), {
        headers: { ...headers, 'content-length': String(size), etag: `"${content}"` },
      });
    },
  }),
  route({
    name: 'workspaces.put_file',
    method: 'PUT',
    path: '/api/workspaces/{id}/files/{path*}',
    summary: 'Stage a file, with any missing folders. With If-Match, only in place of the file with that ETag',
    access: 'underwriter',
    scope: 'workspaces',
    upload: 'raw',
    uploadMegabytes: MAX_FILE_BYTES / MEGABYTE,
    reply: entrySchema,
    async handle(call) {
      const checkout = await checkoutOf(call);
      const path = validate(pathSchema, call.params.path);
      // A proxy that compresses marks the ETag as weak.
      const replaces = call.http.req.header('if-match')?.replace(/^W\/|"/g, '');
      const [{ content }] = call.files;
      return workMemory.admit(3 * content.size, async () =>
        putFile(call.platform, checkout, { path, bytes: await content.read(), replaces }),
      );
    },
  }),
  route({
    name: 'workspaces.delete_file',
    method: 'DELETE',
    path: '/api/workspaces/{id}/files/{path*}',
    summary: 'Stage the deletion of a file, or of a folder with all in it',
    access: 'underwriter',
    scope: 'workspaces',
    handle: async (call) => removePath(call.platform, await checkoutOf(call), call.params.path),
  }),
  route({
    name: 'workspaces.create_folder',
    method: 'POST',
    path: '/api/workspaces/{id}/folders',
    summary: 'Stage an empty folder',
    access: 'underwriter',
    scope: 'workspaces',
    body: z.object({ path: pathSchema }),
    handle: async (call) => makeFolder(call.platform, await checkoutOf(call), call.body.path),
  }),
  route({
    name: 'workspaces.move',
    method: 'POST',
    path: '/api/workspaces/{id}/move',
    summary: 'Stage the move or renaming of a file or folder. It replaces nothing',
    access: 'underwriter',
    scope: 'workspaces',
    body: z.object({ from: pathSchema, to: pathSchema }),
    handle: async (call) => movePath(call.platform, await checkoutOf(call), call.body.from, call.body.to),
  }),
  route({
    name: 'workspaces.download',
    method: 'GET',
    path: '/api/workspaces/{id}/archive',
    summary: 'A folder, or the whole workspace, as a ZIP',
    access: 'viewer',
    scope: 'workspaces',
    query: atVersion.extend({ path: pathSchema.optional() }),
    produces: 'application/zip',
    audit: true,
    async handle(call) {
      const checkout = await checkoutOf(call);
      const name = safeFileName(`${call.query.path ?? checkout.workspace.name.replaceAll('/', '-')}.zip`);
      const headers = untrustedFileHeaders({ name, content_type: 'application/zip' });
      return new Response(Readable.toWeb(await zipOf(call.platform, checkout, call.query)), { headers });
    },
  }),
  route({
    name: 'workspaces.view_page',
    method: 'GET',
    path: '/api/workspaces/{id}/pages/{path*}',
    summary: 'A picture of one page of a PDF, Word file or scan. The header X-Page-Count says how many there are',
    access: 'viewer',
    scope: 'workspaces',
    query: fileView.extend({ page: z.coerce.number().int().min(1).default(1) }),
    produces: 'image/png',
    audit: true,
    async handle(call) {
      const { platform, readers, params, query } = call;
      const checkout = await checkoutOf(call);
      const { content } = await getFile(platform.db, checkout, params.path, query);
      const file = { name: params.path, bytes: await readContent(platform, checkout.workspace, content) };
      const { png, pageCount } = await readers.renderPage(file, query.page, { maxSide: PAGE_SIDE });
      return new Response(png, { headers: { 'content-type': 'image/png', 'x-page-count': String(pageCount) } });
    },
  }),
] as const;
