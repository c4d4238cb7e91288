import type { Context, Handler } from 'hono';
import type { Actor } from '../identity/actor.ts';
import { type AuditNote, audit, auditView } from '../identity/audit.ts';
import { inCurrencyUnits } from '../ledger/currency-units.ts';
import { fitsInAPiece, jsonPieces } from '../ledger/json-pieces.ts';
import { openSpool } from '../platform/blobs/content.ts';
import { AppError } from '../platform/errors.ts';
import type { Platform } from '../platform/platform.ts';
import { countAgainst } from '../platform/rate-limit.ts';
import { assertUnchanged } from '../platform/stale.ts';
import { textStream } from '../platform/text-stream.ts';
import { MINUTE } from '../platform/time.ts';
import { authorise, identify } from './authenticate.ts';
import { originOf } from './origins.ts';
import { readJson, validate } from './read-input.ts';
import type { Route, Services } from './route.ts';
import { receiveFiles } from './uploads.ts';
import { inTurn, splitSeen } from './versioned-write.ts';

/** What every route has in common: authorise, validate, refuse a stale write, handle, audit, reply. */
export function serveRoute(route: Route, services: Services): Handler {
  const { platform } = services;
  return async (http) => {
    const actor = await identify(http, services);
    authorise(http, actor, route);
    mindTheDisk(platform, route);
    if (route.upload && actor) await limitUploads(platform, actor);

    const params = http.req.param();
    const query = route.query && validate(route.query, http.req.query());
    const takesSeen = route.current ?? route.checksSeen;
    const sent = route.body || takesSeen ? await readJson(http) : undefined;
    const { seen, body } = takesSeen ? splitSeen(sent) : { seen: undefined, body: sent };
    const note: AuditNote = {};
    const call = {
      ...services,
      actor,
      params,
      query,
      body: route.body && validate(route.body, body),
      seen,
      audit: (more: AuditNote) => Object.assign(note, more),
      origin: originOf(http, platform.config),
      http,
    };
    const handle = async (): Promise<unknown> =>
      route.upload ? handleUpload(route, call) : route.handle(call as never);

    const result =
      seen && route.current
        ? await inTurn(platform.cache, `${actor?.organisationId} ${http.req.path}`, async () => {
            assertUnchanged(seen, (await route.current?.(call as never)) ?? {}, body);
            return handle();
          })
        : await handle();

    if (actor) await record(platform, actor, route, params, result, note);
    return reply(http, route, result);
  };
}

/** On a full disk people can still sign in, read and delete. */
function mindTheDisk({ disk }: Platform, { method, access, audit }: Route): void {
  if (method === 'GET') return;
  if (method === 'DELETE' || access === 'public' || audit === false) disk.spend();
  else disk.assertRoom();
}

async function handleUpload(route: Route, call: Services & { http: Context }): Promise<unknown> {
  const spool = await openSpool(call.platform.config.dataDir);
  try {
    return await route.handle({ ...call, files: await receiveFiles(call.http.req.raw, route, spool) } as never);
  } finally {
    await spool.close();
  }
}

function reply(http: Context, route: Route, result: unknown): Response {
  // Through the context, so that cookies set on it are kept.
  if (result instanceof Response) return http.newResponse(result.body, result);
  if (!route.reply) return http.body(null, 204);
  if (fitsInAPiece(result)) return http.json(inCurrencyUnits(route.reply, result) as object);
  return http.body(textStream(jsonPieces(route.reply, result)), 200, { 'content-type': 'application/json' });
}

async function limitUploads({ cache, config, log }: Platform, actor: Actor): Promise<void> {
  const most = config.uploadsPerMinute;
  const limit = {
    name: 'upload',
    most,
    windowMs: MINUTE,
    message: `At most ${most} uploads a minute. Wait, then send the rest.`,
  };
  await countAgainst(cache, limit, actor.id).catch((error: unknown) => {
    if (error instanceof AppError) throw error;
    log.warn({ error }, 'an upload was not counted');
  });
}

async function record(
  { db, log }: Platform,
  actor: Actor,
  route: Route,
  params: Record<string, string>,
  result: unknown,
  note: AuditNote,
): Promise<void> {
  if (!(route.audit ?? (route.method !== 'GET' && route.access !== 'public'))) return;
  const { id, ...detail } = params;
  const made = typeof result === 'object' && result !== null && 'id' in result ? String(result.id) : null;
  const entry = { action: route.name, target: id ?? made, detail, ...note };
  // The change is made and must be acknowledged, whatever becomes of its record.
  await (route.method === 'GET' && !note.action ? auditView : audit)(db, actor, entry).catch((error: unknown) =>
    log.error({ error, actor: actor.id, action: entry.action, target: entry.target }, 'an audit entry was not stored'),
  );
}
