import { Readable } from 'node:stream';
import { z } from 'zod';
import { assertAgentScopes } from '../../agent/chats/chats.ts';
import { type Asset, assetLinkSchema, getAsset, linkTo } from '../../assets/assets.ts';
import { assertSigned, fileSettings, officeEmbedUrl, signedUrl, untrustedFileHeaders } from '../../assets/serving.ts';
import { type Actor, assertScope } from '../../identity/actor.ts';
import { auditView } from '../../identity/audit.ts';
import { AppError, notFound } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import { readSetting } from '../../platform/settings.ts';
import { route } from '../route.ts';

const download = z.stringbool().optional().describe('Have the browser save it');

export const assetRoutes = [
  route({
    name: 'assets.open',
    method: 'GET',
    path: '/api/assets/{key}',
    summary: 'Redirects to a signed address that works for five minutes',
    access: 'public',
    scope: 'any',
    query: z.object({
      embed: z.literal('office').optional().describe('Reply with an Office Online address instead, if that is on'),
      via: z.literal('server').optional().describe('Never redirect to S3: for scripts that read the file'),
      download,
    }),
    reply: z.object({ embed_url: z.string(), url: z.string().describe('The same address') }),
    produces: 'redirect',
    async handle({ platform, actor, params, query, origin, http }) {
      const asset = await permittedAsset(platform, actor, params.key);
      await recordOpening(platform, actor, asset);
      if (!query.embed) {
        // S3 refuses HEAD at an address that was signed for GET.
        const viaServer = query.via === 'server' || http.req.raw.method === 'HEAD';
        return http.redirect(await signedUrl(platform, asset, { download: query.download, viaServer }));
      }
      if (!(await readSetting(platform, asset.organisation_id, fileSettings)).office_preview) {
        throw new AppError('conflict', 'Office Online previews are off. An admin can turn them on in Settings.');
      }
      const url = await officeEmbedUrl(platform, asset, origin);
      return { embed_url: url, url };
    },
  }),
  route({
    name: 'assets.describe',
    method: 'GET',
    path: '/api/assets/{key}/about',
    summary: 'A file’s name, type and size, and how to preview it',
    access: 'public',
    scope: 'any',
    reply: assetLinkSchema.extend({ office_preview: z.boolean() }),
    async handle({ platform, actor, params }) {
      const asset = await permittedAsset(platform, actor, params.key);
      const { office_preview } = await readSetting(platform, asset.organisation_id, fileSettings);
      return { ...linkTo(asset), office_preview };
    },
  }),
  route({
    name: 'assets.content',
    method: 'GET',
    path: '/api/files/{key}',
    summary: 'A file’s bytes, by a signed address',
    access: 'public',
    scope: 'any',
    query: z.object({ expires: z.coerce.number(), signature: z.string(), download }),
    produces: 'application/octet-stream',
    async handle({ platform, params, query, http }) {
      assertSigned(platform, params.key, query.expires, query.signature);
      const asset = await getAsset(platform.db, params.key);
      const framed = http.req.header('sec-fetch-dest') === 'iframe';
      const headers = {
        ...untrustedFileHeaders(asset, { download: query.download, framed }),
        'content-length': String(asset.size),
      };
      if (http.req.raw.method === 'HEAD') return new Response(null, { headers });
      return new Response(Readable.toWeb(await platform.blobs.stream(asset.blob_key)), { headers });
    },
  }),
] as const;

async function permittedAsset(platform: Platform, actor: Actor | null, key: string): Promise<Asset> {
  const asset = await getAsset(platform.db, key);
  if (asset.is_grant) return asset;
  if (!(await readSetting(platform, asset.organisation_id, fileSettings)).links_need_sign_in) return asset;
  if (!actor) throw new AppError('unauthenticated', 'Sign in to open this file.');
  if (actor.organisationId !== asset.organisation_id) throw notFound('file');
  await assertOwnersScopes(platform, actor, asset);
  return asset;
}

/** A key needs for a file what it needs for the chat or the Book that the file belongs to. */
async function assertOwnersScopes({ db }: Platform, actor: Actor, { owner_id }: Asset): Promise<void> {
  const chat = await db.selectFrom('chats').selectAll().where('id', '=', owner_id).executeTakeFirst();
  assertScope(actor, chat ? 'chats' : 'books');
  if (chat) assertAgentScopes(actor, chat);
}

async function recordOpening({ db, log }: Platform, actor: Actor | null, asset: Asset): Promise<void> {
  const { organisation_id: organisationId, owner_id, id } = asset;
  const visitor = { id: 'link', name: 'Someone with the link', organisationId, keyId: null };
  // The whole key would make the log a list of working links.
  const entry = { action: 'assets.open', target: owner_id, detail: { asset: `${id.slice(0, 8)}…` } };
  await auditView(db, actor?.organisationId === organisationId ? actor : visitor, entry).catch((error: unknown) =>
    log.error({ error, action: entry.action, target: entry.target }, 'an audit entry was not stored'),
  );
}
