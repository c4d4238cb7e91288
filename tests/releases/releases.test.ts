import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { packagePath } from '../../src/platform/package-path.ts';
import { underwright } from '../support/cli.ts';
import { createClient } from '../support/client.ts';
import { newEnvironment, onSeveralMachines } from '../support/environment.ts';
import { call, readReply, startModel } from '../support/model.ts';
import { spawnProgram } from '../support/server.ts';
import { breakingChanges } from './compatibility.ts';
import { corrected } from './corrected.ts';

const FIXTURES = packagePath('tests/releases/fixtures');

/** A data folder is SQLite's alone. A backup is restored into whichever stores are under test. */
const OPENERS = {
  'data folder': (release, env) =>
    cpSync(join(FIXTURES, release, 'folder'), env.UNDERWRIGHT_DATA_DIR, { recursive: true }),
  backup: async (release, env) =>
    expect(await underwright(['restore', packagePath('tests/releases/backups', release)], env)).toMatchObject({
      code: 0,
    }),
};
const KEPT = onSeveralMachines ? ['backup'] : ['data folder', 'backup'];

describe.each(readdirSync(FIXTURES).flatMap((release) => KEPT.map((kept) => [release, kept])))(
  'release %s, from its %s',
  (release, kept) => {
    const read = (name) => JSON.parse(readFileSync(join(FIXTURES, release, name), 'utf8'));
    const expected = read('expected.json');
    let model;
    let admin;
    let stop;

    beforeAll(async () => {
      model = await startModel();
      const { env, remove } = await newEnvironment({ ...model.env, UNDERWRIGHT_SECRET: '' });
      await OPENERS[kept](release, env);
      const server = await spawnProgram(env);
      admin = createClient(server.url);
      stop = () => server.stop().finally(remove);
      await admin.post('/api/session', expected.credentials);
    });
    afterAll(() => Promise.all([model.close(), stop?.()]));

    // A later version may add fields. What it corrects is named in corrected.ts.
    test('it opens whole', async () => {
      for (const [path, reply] of Object.entries(expected.replies))
        expect(await admin.get(path), path).toMatchObject(corrected(release, path, reply));
      for (const [path, text] of Object.entries(expected.files))
        expect(await (await admin.send('GET', path)).text()).toBe(text);
      expect((await createClient(admin.url, expected.key).get('/api/session')).organisation.name).toBe(
        'Frozen Funding',
      );
    });

    test('a deal that it had decided has a record, which keeps its key figures under a new policy', async () => {
      const [{ id, figures }] = expected.replies['/api/books'].books;
      const { decisions } = await admin.get(`/api/books/${id}/decisions`);
      expect(decisions).toMatchObject([
        { deal_status: 'declined', decline_reasons: ['Stacking'], figures, in_force: true },
      ]);
      expect(decisions[0].at_upgrade).toBe(release === '0.1.0');
      await expect
        .poll(() => admin.get('/api/portfolio'), { timeout: 60_000 })
        .toMatchObject({ total: { declined: 1 } });
      const recorded = await admin.get(`/api/books/${id}/decisions/${decisions[0].id}/data`);

      const policy = await admin.get('/api/policy');
      onTestFinished(() => admin.put('/api/policy', policy));
      await admin.put('/api/policy', { ...policy, revenue: { included_tags: ['owner_contribution'] } });
      expect((await admin.get(`/api/books/${id}/data`)).analytics.true_revenue).toBeGreaterThan(figures.true_revenue);
      expect((await admin.get('/api/books')).books[0].figures).toMatchObject(figures);
      expect(await admin.get(`/api/books/${id}/decisions/${decisions[0].id}/data`)).toEqual(recorded);
    });

    test('its notes are a comment, which a new one follows', async () => {
      const book = `/api/books/${expected.replies['/api/books'].books[0].id}`;
      expect((await admin.get(`${book}/comments`)).comments).toMatchObject([{ text: 'Too much debt' }]);
      await admin.post(`${book}/comments`, { text: 'Try again in May' });
      expect((await admin.get(book)).notes).toBe('Too much debt\n\nTry again in May');
    });

    test('its stored model decrypts, and its chat goes on with its files', async () => {
      await admin.delete('/api/models/anthropic/stored');
      model.script('again', [
        call('run_command', { command: 'cat /tmp/note.txt /tmp/uploads/*' }),
        ({ results }) => results[0],
      ]);
      const reply = await readReply(await admin.send('POST', `${expected.chat}/messages`, { text: 'Look again' }));
      expect(reply.text).toContain('kept\nattached');
      expect(JSON.stringify(model.requests[0].messages)).toContain('The memo is staged');
    });

    test('its OpenAPI document is still honoured', async () => {
      expect(breakingChanges(read('openapi.json'), await admin.get('/api/openapi.json'))).toEqual([]);
    });

    test('a break of it would be noticed', () => {
      const broken = read('openapi.json');
      const { post } = broken.paths['/api/books'];
      delete broken.paths['/api/health'];
      delete post.responses[200].content['application/json'].schema.properties.id;
      post.requestBody.content['application/json'].schema.required = ['colour'];
      expect(breakingChanges(read('openapi.json'), broken)).toEqual([
        'GET /api/health: is gone',
        'POST /api/books: body.colour is now required',
        'POST /api/books: reply.id is gone',
      ]);
    });
  },
);
