import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { startServer } from '../../src/cli/server.ts';
import { loadConfig } from '../../src/platform/config.ts';
import { packagePath } from '../../src/platform/package-path.ts';
import { createClient } from './client.ts';
import { newEnvironment } from './environment.ts';

export const API_KEY = 'test-admin-key';
export const PASSWORD = 'correct horse battery';

/**
 * The real server on an empty installation, in this process. `api` calls it with the admin key.
 * Reader threads and the web app come from dist/, so build first.
 */
export async function startTestServer(overrides = {}) {
  const { env, remove } = await newEnvironment({ UNDERWRIGHT_API_KEY: API_KEY, ...overrides });
  const server = await startServer(loadConfig(env), { works: true });
  const api = createClient(server.url, API_KEY);
  let admin = null;
  let people = 0;

  return {
    ...server,
    env,
    api,
    /** The first account, admin@example.com, signed in by cookie. */
    admin() {
      const client = createClient(server.url);
      admin ??= client
        .post('/api/setup', { name: 'Admin', email: 'admin@example.com', password: PASSWORD })
        .then(() => client);
      return admin;
    },
    /** A new person with this role in the inviter's organisation, signed in by cookie. */
    async member(role, inviter = api) {
      const email = `${role}${++people}@example.com`;
      const { url } = await inviter.post('/api/invitations', { email, role });
      const client = createClient(server.url);
      await client.post(`/api${new URL(url).pathname}`, { name: `${role} ${people}`, password: PASSWORD });
      return Object.assign(client, { email });
    },
    /** The admin of another organisation, who has no part in the first. */
    async outsider() {
      const client = await this.member('admin');
      const { id } = await client.post('/api/organisations', { name: 'Another lender' });
      await this.admin();
      await api.delete(`/api/members/${(await client.get('/api/session')).user.id}`);
      await client.put('/api/session/organisation', { organisation_id: id });
      return client;
    },
    close: () => server.close().finally(remove),
  };
}

/** The built program as a process of its own, for tests that kill it. Take `env` from `newEnvironment`. */
export async function spawnProgram(env, args = ['serve', '--with-worker'], launcher = []) {
  const [program, ...rest] = [...launcher, process.execPath, packagePath('dist/cli/main.js'), ...args];
  const child = spawn(program, rest, { env });
  let output = '';
  const exited = once(child, 'exit');
  const url = await new Promise((resolve, reject) => {
    const onData = (chunk) => {
      output += chunk;
      const started = /running at (\S+)\s|waiting for jobs/.exec(output);
      if (started) resolve(started[1]);
    };
    child.stdout.on('data', onData);
    child.stderr.on('data', onData);
    exited.then(() => reject(new Error(`The program ended: ${output}`)));
  });
  return {
    child,
    url,
    api: createClient(url, env.UNDERWRIGHT_API_KEY),
    output: () => output,
    /** Resolves to its exit code. */
    async stop(signal = 'SIGTERM') {
      child.kill(signal);
      return (await exited)[0];
    },
  };
}
