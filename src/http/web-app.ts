import { readFile } from 'node:fs/promises';
import { serveStatic } from '@hono/node-server/serve-static';
import type { Hono } from 'hono';
import { compress } from 'hono/compress';
import { AppError } from '../platform/errors.ts';
import { packagePath } from '../platform/package-path.ts';
import type { Platform } from '../platform/platform.ts';

const ROOT = packagePath('dist', 'web');

export function serveWebApp(app: Hono, platform: Platform): void {
  app.use('/assets/*', compress(), async (http, next) => {
    await next();
    // Their names hold a hash of their content.
    if (http.res.ok) http.header('cache-control', 'public, max-age=31536000, immutable');
  });
  app.get(
    '/assets/*',
    serveStatic({ root: packagePath('dist'), rewriteRequestPath: (path) => `/web${path}` }),
    (http) => http.notFound(),
  );
  // Clients that probe for OAuth and the like take any 200 for a description of it.
  app.all('/.well-known/*', () => {
    throw new AppError('not_found', 'There is nothing at this address. Programs sign in with an API key.');
  });
  app.get('*', () => webPage(platform, 'index.html'));
}

/** One of the built pages. It loads nothing from other hosts, and only `frameAncestors` may frame it. */
export async function webPage(
  platform: Platform,
  file: string,
  frameAncestors: string[] = [],
  status = 200,
): Promise<Response> {
  const html = await readFile(`${ROOT}/${file}`, 'utf8').catch(() => {
    throw new AppError('unavailable', 'The web app is not built. Run `npm run build`, or start with `npm start`.');
  });
  const store = await storeOrigin(platform);
  const policy = [
    "default-src 'self'",
    "script-src 'self' 'wasm-unsafe-eval'",
    "style-src 'self' 'unsafe-inline'",
    "worker-src 'self' blob:",
    "font-src 'self' data:",
    "connect-src 'self' data: blob:",
    `img-src 'self' data: blob: ${store}`,
    `frame-src 'self' blob: https://view.officeapps.live.com ${store}`,
    "base-uri 'none'",
    "form-action 'self'",
    `frame-ancestors ${frameAncestors.join(' ') || "'none'"}`,
  ];
  const headers = { 'content-type': 'text/html; charset=utf-8', 'content-security-policy': policy.join('; ') };
  return new Response(html, { headers, status });
}

/** Where the asset proxy sends browsers when files are in S3. */
async function storeOrigin({ blobs }: Platform): Promise<string> {
  const url = await blobs.presign('assets', { contentType: '', contentDisposition: '', expiresInSeconds: 1 });
  return url ? `${url.split('?')[0]}/` : '';
}
