import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { underwright } from '../support/cli.ts';
import { newEnvironment } from '../support/environment.ts';
import { call, startModel } from '../support/model.ts';

test.each([
  ['anthropic', 'ANTHROPIC_API_KEY'],
  ['openai', 'OPENAI_API_KEY'],
  ['google', 'GOOGLE_GENERATIVE_AI_API_KEY'],
  ['compatible', 'OPENAI_API_KEY'],
])('ask needs only the environment to use a model of %s, and makes one request a round', async (provider, variable) => {
  const model = await startModel();
  const { env, remove } = await newEnvironment(
    { UNDERWRIGHT_MODEL: `${provider}/scripted`, UNDERWRIGHT_MODEL_URL: model.mock.url, [variable]: 'a-key' },
    { several: false },
  );
  onTestFinished(() => Promise.all([model.close(), remove()]));
  model.script('Write it down', [
    call('write_file', { path: '/tmp/answer.txt', content: '42' }),
    call('save_artifact', { path: '/tmp/answer.txt' }),
    'Written.',
  ]);

  const out = join(env.UNDERWRIGHT_DATA_DIR, 'not', 'there', 'yet');
  expect(await underwright(['ask', '--question', 'Write it down', '--out', out], env)).toMatchObject({
    code: 0,
    stdout: 'Written.\n',
  });
  expect(await readdir(out)).toEqual(['answer.txt']);
  expect(await readFile(join(out, 'answer.txt'), 'utf8')).toBe('42');
  expect(model.requests).toHaveLength(3);
});
