import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { loadConfig } from '../../src/platform/config.ts';
import { explainFailure } from '../../src/sandbox/backends/bubblewrap/requirements.ts';
import { checkSandbox } from '../../src/sandbox/doctor.ts';
import { startTestServer } from '../support/server.ts';

describe('what admins see and set', () => {
  let server = null;
  beforeAll(async () => {
    server = await startTestServer();
    await server.sandboxes.prepare(null);
  });
  afterAll(() => server.close());

  it('shows the back end, the snapshot and the limits in force', async () => {
    expect(await server.api.get('/api/sandbox')).toMatchObject({
      backend: 'bubblewrap',
      problem: null,
      snapshot: { state: 'ready', packages: expect.arrayContaining(['pandas']) },
      limits: expect.arrayContaining([{ name: 'disk', limit: '4,096 MB', enforcement: 'watched' }]),
    });
  });

  it.each([
    { packages: ['--index-url=x'] },
    { packages: ["a'; b"] },
    { packages: ['a @ https://b.test'] },
    { allowed_hosts: ['*'] },
  ])('refuses the setting %j', async (body) => {
    await expect(server.api.put('/api/settings/sandbox', body)).rejects.toThrow(/must look like/);
  });

  it("applies a policy, and shows a chat's refused hosts to its own organisation only", async () => {
    await server.api.put('/api/settings/sandbox', { network: 'off' });
    const { id: organisationId } = await server.platform.db.selectFrom('organisations').select('id').executeTakeFirst();
    const lease = await server.sandboxes.acquire({
      chatId: 'c',
      organisationId,
      network: { sensitive: false, opened: false },
    });
    await lease.sandbox.run({ command: 'curl http://site.invalid', timeoutSeconds: 30 }).finally(lease.release);

    expect((await server.api.get('/api/sandbox/hosts?chat_id=c')).hosts).toMatchObject([
      { host: 'site.invalid', allowed: false },
    ]);
    expect((await server.api.get('/api/sandbox/hosts?chat_id=other')).hosts).toEqual([]);
    expect((await (await server.outsider()).get('/api/sandbox/hosts?chat_id=c')).hosts).toEqual([]);
  });

  it('passes the doctor, who tries a real sandbox', async () => {
    const findings = await checkSandbox(loadConfig(server.env));
    expect(findings.filter(({ status }) => status !== 'ok')).toEqual([]);
    expect(findings[2].detail).toMatch(/working/);
  });

  it('has the doctor say what is wrong, and how to fix it', async () => {
    const env = {
      ...server.env,
      UNDERWRIGHT_SANDBOX: 'docker',
      DOCKER_HOST: `unix://${server.env.UNDERWRIGHT_DATA_DIR}/none`,
    };
    expect(await checkSandbox(loadConfig(env))).toMatchObject([
      { status: 'problem', detail: expect.stringMatching(/does not answer/) },
    ]);

    const ubuntu = (name) => (name.includes('apparmor') ? '1' : null);
    expect(explainFailure('bwrap: loopback: Failed RTM_NEWADDR', ubuntu).fix).toMatch(
      /apparmor_parser -r .*bwrap-userns-restrict$/,
    );
  });
});
