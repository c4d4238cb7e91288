import { afterAll, beforeAll, expect, test } from 'vitest';
import { sweepContents } from '../../src/workspaces/contents.ts';
import { openChat, startModel } from '../support/model.ts';
import { startTestServer } from '../support/server.ts';
import { newWorkspace, sh } from './support.ts';

let model;
let server;
let turns = 0;
beforeAll(async () => {
  model = await startModel();
  server = await startTestServer(model.env);
});
afterAll(() => Promise.all([server.close(), model.close()]));

/** A folder is uploaded and not committed, and then the agent works on it. */
async function afterAgent() {
  const checkout = await newWorkspace(server.api, { 'shared.txt': 'shared\n' });
  await checkout.put('deal/policy.md', 'Min revenue: 10000\n');
  await checkout.put('deal/old/notes.txt', 'notes\n');
  await checkout.put('deal/untouched.txt', 'mine\n');
  const chat = await openChat(server.api, { workspace_id: checkout.id });
  async function run(command) {
    model.script(`turn ${++turns}.`, [sh(command), 'Done.']);
    await chat.say(`turn ${turns}.`);
  }
  await run(
    'sed -i s/10000/5000/ deal/policy.md; rm -r deal/old; mkdir out; echo memo > out/memo.md; echo x > shared.txt',
  );
  const byAgent = async () =>
    (await checkout.get('/staged')).agent_changes.map(({ change, path }) => `${change} ${path}`);
  return { checkout, run, byAgent };
}

test('the agent’s changes are listed, compared and undone against what the person had staged', async () => {
  const { checkout, run, byAgent } = await afterAgent();
  await run('sed -i s/5000/1/ deal/policy.md');
  expect(await byAgent()).toEqual([
    'deleted deal/old/notes.txt',
    'modified deal/policy.md',
    'added out/memo.md',
    'modified shared.txt',
  ]);
  expect((await checkout.get('/diff/deal/policy.md?before_agent=true')).hunks[0].lines).toEqual([
    '-Min revenue: 10000',
    '+Min revenue: 1',
  ]);

  const { organisation } = await server.api.get('/api/session');
  await sweepContents(server.platform, { id: checkout.id, organisation_id: organisation.id }, '9999');
  await checkout.post('/agent-changes', { verdict: 'undo', paths: ['out/memo.md', 'deal/old/notes.txt'] });
  expect(await byAgent()).toEqual(['modified deal/policy.md', 'modified shared.txt']);
  await checkout.post('/agent-changes', { verdict: 'undo' });
  expect(await byAgent()).toEqual([]);
  expect(await checkout.staged()).toEqual([
    'added deal/old/notes.txt',
    'added deal/policy.md',
    'added deal/untouched.txt',
  ]);
  expect([await checkout.read('deal/policy.md'), await checkout.read('deal/old/notes.txt')]).toEqual([
    'Min revenue: 10000\n',
    'notes\n',
  ]);
});

test('what is kept or uploaded again is the person’s own, and a commit names what it saw', async () => {
  const { checkout, run, byAgent } = await afterAgent();
  await checkout.put('shared.txt', 'by hand\n');
  await checkout.post('/agent-changes', { verdict: 'keep', paths: ['deal/policy.md'] });
  expect(await byAgent()).toEqual(['deleted deal/old/notes.txt', 'added out/memo.md']);

  const paths = ['deal/policy.md'];
  const { after } = (await checkout.get('/staged')).changes.find(({ path }) => path === paths[0]);
  const seen = { files: { [paths[0]]: after.sha256 } };
  await run('sed -i s/5000/1/ deal/policy.md');
  for (const action of ['/commit', '/discard']) {
    await expect(checkout.post(action, { paths, seen })).rejects.toMatchObject({ code: 'stale' });
  }
  await checkout.post('/agent-changes', { verdict: 'undo', paths });
  await checkout.post('/commit', { paths, seen });
  expect(await checkout.read(paths[0], '?version=2')).toBe('Min revenue: 5000\n');

  expect(await checkout.discard()).toEqual({ changes: [], agent_changes: [] });
});
