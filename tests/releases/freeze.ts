import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath, packageVersion } from '../../src/platform/package-path.ts';
import { JANUARY, ledger } from '../deals/support.ts';
import { underwright } from '../support/cli.ts';
import { createClient } from '../support/client.ts';
import { newEnvironment } from '../support/environment.ts';
import { call, openChat, startModel } from '../support/model.ts';
import { sample } from '../support/samples.ts';
import { PASSWORD, spawnProgram } from '../support/server.ts';

// At a release, after a build: npx tsx tests/releases/freeze.ts

const folder = packagePath('tests/releases/fixtures', packageVersion());
if (existsSync(folder)) throw new Error(`${packageVersion()} is already frozen`);

const model = await startModel();
const { env, remove } = await newEnvironment({ ...model.env, UNDERWRIGHT_DRAIN_SECONDS: '30' }, { several: false });
const server = await spawnProgram(env);
const admin = createClient(server.url);
const credentials = { email: 'admin@example.com', password: PASSWORD };
await admin.post('/api/setup', { name: 'Admin', organisation: 'Frozen Funding', ...credentials });
const { key } = await admin.post('/api/keys', { name: 'A program' });
await admin.put('/api/policy', { low_balance_threshold: 2500, funders: [{ name: 'Blue Heron', type: 'mca' }] });

// The older Book, so that the declined one below is first in the list.
const fundedId = await admin.bookOf(
  [ledger([...JANUARY, ['2026-01-20', 'WIRE IN HALVORSEN GROUP', 25_000]])],
  'A funded deal',
);
const funded = `/api/books/${fundedId}`;
const [question] = (await admin.get(`${funded}/data`)).analytics.questions;
await admin.post(`${funded}/corrections`, { corrections: question.answers[0].corrections });
await admin.patch(`${funded}/submission`, { broker: 'Keel Brokers', broker_email: 'deals@keel.example' });
await admin.post(`${funded}/stips`, { stips: [{ text: 'A voided check' }] });
await admin.post(`${funded}/letters`, { kind: 'request' });
await admin.post(`${funded}/comments`, { text: 'Spoke to the owner' });
const offer = await admin.post(`${funded}/offers`, { amount: 20_000, factor_rate: 1.3, term_months: 6 });
await admin.post(`${funded}/decisions`, { deal_status: 'funded', offer_id: offer.id, reason: 'A known merchant' });
await admin.post(`${funded}/outcomes`, { outcome: 'performing' });
const [decision] = (await admin.get(`${funded}/decisions`)).decisions;

const csv = { name: 'savings.csv', bytes: 'Date,Description,Amount,Balance\n2025-11-14,Interest paid,1.25,501.25\n' };
const bookId = await admin.bookOf([sample().files[0], csv], 'A frozen deal');
const book = `/api/books/${bookId}`;
const sale = (await admin.get(`${book}/data`)).parsed.transactions.find(({ tag }) => tag === 'revenue');
await admin.patch(`${book}/transactions/${sale.id}`, { tag: 'owner_contribution' });
await admin.patch(book, { deal_status: 'declined', notes: 'Too much debt', decline_reasons: ['Stacking'] });
await admin.post(`${book}/embeds`, { name: 'Portal', origins: ['https://portal.example.com'] });

const workspaceId = (await admin.post('/api/workspaces', { name: 'Policies' })).id;
const workspace = `/api/workspaces/${workspaceId}`;
await admin.put(`${workspace}/files/policy.md`, Buffer.from('No more than two positions.'));
await admin.post(`${workspace}/commit`);

model.script('memo', [
  call('run_command', { command: 'echo kept > /tmp/note.txt; echo Declined. > /root/workspace/memo.md' }),
  call('save_artifact', { path: '/tmp/note.txt' }),
  call('write_whiteboard', { content: 'Memo written.' }),
  `The memo is staged. See [this deposit](#cite:${sale.id}).`,
]);
const chat = await openChat(admin, { book_id: bookId, workspace_id: workspaceId });
const attachment = await admin.upload(`${chat.path}/attachments`, [{ name: 'upload.txt', bytes: 'attached' }]);
const { tools } = await chat.say('Write the memo', { attachment_ids: [attachment.id] });
await admin.post('/api/models', {
  provider: 'anthropic',
  model: 'stored',
  url: model.mock.url,
  api_key: 'a stored secret',
});

const paths = [
  ...['/api/books', book, `${book}/data`, `${book}/corrections`, `${book}/embeds`, chat.path],
  ...[`${workspace}/staged`, `${workspace}/versions`, '/api/policy', '/api/members', '/api/keys'],
  ...['decisions', `decisions/${decision.id}/data`, `offers/${offer.id}`].map((part) => `${funded}/${part}`),
  ...['corrections', 'submission', 'stips', 'letters', 'comments', 'deal'].map((part) => `${funded}/${part}`),
];
const replies = Object.fromEntries(await Promise.all(paths.map(async (path) => [path, await admin.get(path)])));
const files = {
  [tools[1].output.url]: 'kept\n',
  [replies[book].documents[1].url]: csv.bytes,
  [`${workspace}/files/policy.md`]: 'No more than two positions.',
  [`${workspace}/files/memo.md`]: 'Declined.\n',
};
const openapi = await admin.get('/api/openapi.json');
await server.stop();
const backup = await underwright(['backup', packagePath('tests/releases/backups', packageVersion())], env);
if (backup.code !== 0) throw new Error(backup.stderr);

mkdirSync(folder, { recursive: true });
for (const name of ['underwright.sqlite', 'secret.key', 'blobs']) {
  cpSync(join(env.UNDERWRIGHT_DATA_DIR, name), join(folder, 'folder', name), { recursive: true });
}
writeFileSync(join(folder, 'openapi.json'), JSON.stringify(openapi));
writeFileSync(join(folder, 'expected.json'), JSON.stringify({ credentials, key, chat: chat.path, replies, files }));
await Promise.all([model.close(), remove()]);
