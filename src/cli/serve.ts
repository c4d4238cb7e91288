import { setFlagsFromString } from 'node:v8';
import { servesLoopbackOnly } from '../http/origins.ts';
import { isSetUp, setupToken } from '../identity/setup.ts';
import { loadConfig } from '../platform/config.ts';
import { AppError, messageOf } from '../platform/errors.ts';
import { openRuntime, type Runtime } from './runtime.ts';
import { startServer } from './server.ts';

// Left alone, V8 lets a heap grow to four times what it holds before it collects, on a machine with memory to spare.
setFlagsFromString('--heap-growing-percent=40');

export async function serve({ withWorker = false }: { withWorker?: boolean }): Promise<void> {
  const config = loadConfig();
  const works = withWorker || !config.redisUrl;
  const server = await startServer(config, { works });
  const url = config.publicUrl ?? server.url;
  const stopped = untilStopped(server);

  console.log(`Underwright is running at ${url}`);
  if (!(await isSetUp(server.platform))) {
    const onlyIf = servesLoopbackOnly(config) ? ' (needed only behind a proxy)' : '';
    console.log(`Open it to make the first account.\nSet-up token: ${setupToken(server.platform)}${onlyIf}`);
  }
  if (works) prepareSandbox(server);
  else console.log('REDIS_URL is set, so documents and chats wait for `underwright worker`.');
  await stopped;
}

export async function worker(): Promise<void> {
  const config = loadConfig();
  if (!config.redisUrl) {
    throw new AppError('invalid_input', 'A worker needs REDIS_URL. On one machine, `underwright serve` does its work.');
  }
  const runtime = await openRuntime(config, { works: true });
  const stopped = untilStopped(runtime);
  console.log(`Underwright ${runtime.platform.jobs.workerId} is waiting for jobs`);
  prepareSandbox(runtime);
  await stopped;
}

/** In the background: Books work meanwhile, and without a sandbox at all. */
function prepareSandbox({ sandboxes }: Runtime): void {
  sandboxes
    .prepare(null, (step) => console.error(`Sandbox: ${step}`))
    .then(() => console.error('The sandbox is ready, so chats can run code.'))
    .catch((error: unknown) => console.error(`Chats cannot run code yet. ${messageOf(error)}`));
}

/** The first signal drains. A second one ends the process at once, which loses nothing that was acknowledged. */
async function untilStopped(runtime: Runtime): Promise<void> {
  const { log } = runtime.platform;
  process.on('unhandledRejection', (error) => log.error({ error }, 'a background task failed'));
  await new Promise((resolve) => process.once('SIGTERM', resolve).once('SIGINT', resolve));
  // npm passes on the terminal's Ctrl-C, so it can arrive twice in the same moment.
  const asked = Date.now();
  const insist = (): void => void (Date.now() - asked > 500 && process.exit(1));
  process.on('SIGTERM', insist).on('SIGINT', insist);
  log.info('draining');
  await runtime.close();
  log.info('stopped');
  process.exit(0);
}
