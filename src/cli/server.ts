import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { createApp } from '../http/app.ts';
import { oidcConfig } from '../identity/oidc.ts';
import { createSignIn } from '../identity/sign-in.ts';
import type { Config } from '../platform/config.ts';
import { AppError, codeOf, messageOf } from '../platform/errors.ts';
import { SECOND } from '../platform/time.ts';
import { openRuntime, type Runtime } from './runtime.ts';

export interface RunningServer extends Runtime {
  /** Where it listens. */
  url: string;
}

export async function startServer(config: Config, { works = !config.redisUrl } = {}): Promise<RunningServer> {
  // Checked first, so that a fault in it leaves nothing running.
  oidcConfig(config);
  const runtime = await openRuntime(config, { works });
  // Longer than a load balancer keeps an idle connection, or it would now and then write to a closed one.
  const server = createServer({ keepAliveTimeout: 75 * SECOND });
  const url = await listen(server, config).catch(async (error: unknown) => {
    await runtime.close();
    throw error;
  });

  const draining = new AbortController();
  const signIn = createSignIn(runtime.platform, config.publicUrl ?? url);
  const app = createApp({ ...runtime, signIn, draining: draining.signal });
  server.on('request', getRequestListener(app.fetch, { overrideGlobalObjects: false }));

  return {
    ...runtime,
    url,
    async close() {
      draining.abort();
      const graceMs = config.drainSeconds * SECOND;
      await Promise.all([stopListening(server, graceMs), runtime.platform.jobs.drain(graceMs)]);
      await runtime.close();
    },
  };
}

async function listen(server: Server, { host, port }: Config): Promise<string> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const reason = codeOf(error) === 'EADDRINUSE' ? 'another program is using that port' : messageOf(error);
    throw new AppError('unavailable', `Cannot listen on ${host}:${port}: ${reason}. Set HOST or PORT.`);
  }
  const shown = host === '0.0.0.0' || host === '::' ? 'localhost' : host;
  return `http://${isIPv6(shown) ? `[${shown}]` : shown}:${(server.address() as AddressInfo).port}`;
}

/** Requests in flight may finish within the grace. Browsers rejoin a stream that is cut. */
async function stopListening(server: Server, graceMs: number): Promise<void> {
  const closed = once(server.close(), 'close');
  const sweep = setInterval(() => server.closeIdleConnections(), 100);
  const deadline = setTimeout(() => server.closeAllConnections(), graceMs);
  await closed;
  clearInterval(sweep);
  clearTimeout(deadline);
}
