import { type Context, Hono, type MiddlewareHandler } from 'hono';
import { routePath } from 'hono/route';
import { UnreadableFile } from '../documents/facts/facts.ts';
import { AppError } from '../platform/errors.ts';
import type { Log } from '../platform/log.ts';
import { packageVersion } from '../platform/package-path.ts';
import { reportFailure } from '../platform/report-failure.ts';
import { observeRequest } from './metrics.ts';
import { openApiDocument } from './openapi.ts';
import { refuseOtherSites } from './origins.ts';
import { type Route, route, type Services } from './route.ts';
import { routes } from './routes/index.ts';
import { serveRoute } from './serve-route.ts';
import { serveWebApp } from './web-app.ts';

const allRoutes: Route[] = [
  ...routes,
  route({
    name: 'server.openapi',
    method: 'GET',
    path: '/api/openapi.json',
    summary: 'This document',
    access: 'public',
    scope: 'any',
    produces: 'application/json',
    handle: () => Response.json(openApiDocument(allRoutes, packageVersion())),
  }),
];

export function createApp(services: Services): Hono {
  const { config, log } = services.platform;
  const app = new Hono();
  app.onError((error, http) => errorReply(http, error, log));
  app.use(observe(log), secureHeaders, refuseOtherSites(config), refuseNul);
  for (const each of allRoutes) app.on(each.method, honoPath(each.path), serveRoute(each, services));
  app.all('/api/*', () => {
    throw new AppError('not_found', 'There is no such route. They are listed at /api/openapi.json.');
  });
  serveWebApp(app, services.platform);
  return app;
}

function honoPath(path: string): string {
  return path.replace(/\{(\w+)\}/g, ':$1').replace(/\{(\w+)\*\}/, ':$1{.+}');
}

/** Logs the route's pattern, never the address itself, which may hold a token or a file's name. */
function observe(log: Log): MiddlewareHandler {
  return async (http, next) => {
    const start = performance.now();
    await next();
    const entry = {
      route: `${http.req.method} ${routePath(http)}`,
      status: http.res.status,
      ms: Math.round(performance.now() - start),
    };
    observeRequest(entry.route, entry.status, entry.ms);
    log.debug(entry, 'request');
  };
}

const secureHeaders: MiddlewareHandler = async (http, next) => {
  await next();
  http.header('x-content-type-options', 'nosniff');
  http.header('referrer-policy', 'same-origin');
  if (!http.res.headers.has('cache-control')) http.header('cache-control', 'no-store');
};

// PostgreSQL would refuse it with an error of its own.
const refuseNul: MiddlewareHandler = async (http, next) => {
  if (http.req.url.includes('%00')) throw new AppError('invalid_input', 'An address cannot hold a NUL character.');
  await next();
};

/** A caller that is still sending may not read the reply. The server ends the connection within half a second. */
function discardRest({ body }: Request): void {
  if (body && !body.locked) body.pipeTo(new WritableStream()).catch(() => undefined);
}

function errorReply(http: Context, error: Error, log: Log): Response {
  discardRest(http.req.raw);
  const known = error instanceof UnreadableFile ? new AppError('invalid_input', error.message) : error;
  const { code, message, status } = reportFailure(log, known, { route: routePath(http) });
  return http.json({ error: { code, message } }, status);
}
