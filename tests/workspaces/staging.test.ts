import { strFromU8, unzipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { timestamp } from '../../src/platform/time.ts';
import { sweepContents } from '../../src/workspaces/contents.ts';
import { eventually } from '../support/client.ts';
import { pdfOfLines } from '../support/drawing.ts';
import { startTestServer } from '../support/server.ts';
import { docxOf, PAGE_BREAK, paragraph, xlsxOf } from './office-files.ts';
import { newWorkspace } from './support.ts';

let server;
let colleague;

beforeAll(async () => {
  server = await startTestServer();
  colleague = await server.member('underwriter');
});
afterAll(() => server.close());

async function twoCheckouts(files) {
  const mine = await newWorkspace(server.api, files);
  return [mine, mine.as(colleague)];
}

describe('staging', () => {
  test('changes are private until committed, and some can be committed while the rest are discarded', async () => {
    const [mine, theirs] = await twoCheckouts({ 'a.txt': 'one', 'old/b.txt': 'two', 'same.txt': 'same' });
    await mine.put('a.txt', 'changed');
    await mine.put('same.txt', 'same');
    await mine.put('new/deep/c.txt', 'three');
    await mine.post('/folders', { path: 'empty' });
    await mine.remove('old');
    expect(await mine.staged()).toEqual(['modified a.txt', 'added empty', 'added new/deep/c.txt', 'deleted old/b.txt']);
    expect([await mine.read('a.txt'), await mine.read('old/b.txt')]).toEqual(['changed', null]);
    expect([await theirs.read('a.txt'), await theirs.staged()]).toEqual(['one', []]);

    expect(await mine.commit(['a.txt', 'old/b.txt'])).toEqual({ version: 2, committed: 2 });
    await mine.discard(['new/deep/c.txt']);
    expect(await mine.staged()).toEqual(['added empty']);
    await mine.discard();
    expect([await mine.paths(), await theirs.paths()]).toEqual(Array(2).fill(['a.txt', 'same.txt']));
    expect(await theirs.read('a.txt')).toBe('changed');
    expect(await mine.commit()).toEqual({ version: 2, committed: 0 });
  });

  test('a move takes a folder’s contents along, and replaces nothing', async () => {
    const checkout = await newWorkspace(server.api, { 'in/a.txt': 'a', 'inner.txt': 'b' });
    await expect(checkout.post('/move', { from: 'in/a.txt', to: 'inner.txt' })).rejects.toThrow('already exists');
    await expect(checkout.post('/move', { from: 'in', to: 'in/side' })).rejects.toThrow('into itself');
    await checkout.post('/move', { from: 'in', to: 'out/2026' });
    expect(await checkout.paths()).toEqual(['inner.txt', 'out', 'out/2026', 'out/2026/a.txt']);
    await checkout.post('/move', { from: 'out/2026', to: 'in' });
    expect(await checkout.staged()).toEqual(['added out']);
  });

  test('a file that becomes a folder is committed whole or not at all', async () => {
    const checkout = await newWorkspace(server.api, { notes: 'a file' });
    await expect(checkout.put('notes/a.txt', 'a')).rejects.toThrow('notes is a file');
    await checkout.remove('notes');
    await checkout.put('notes/a.txt', 'a');
    expect(await checkout.staged()).toEqual(['deleted notes', 'added notes/a.txt']);
    await expect(checkout.commit(['notes/a.txt'])).rejects.toThrow('commit all of it');
    await checkout.commit(['notes']);
    expect(await checkout.paths()).toEqual(['notes', 'notes/a.txt']);
  });

  test('names in any script survive upload, download and ZIP', async () => {
    const path = 'Crédit équipe/貸付 100% #1?.txt';
    const checkout = await newWorkspace(server.api, { [path]: 'né', 'empty.txt': '' });
    expect([await checkout.read(path), await checkout.read('empty.txt')]).toEqual(['né', '']);
    const zip = await server.api.send('GET', `${checkout.base}/archive`);
    const members = unzipSync(new Uint8Array(await zip.arrayBuffer()));
    expect(Object.keys(members).sort()).toEqual(['Crédit équipe/', path, 'empty.txt']);
    expect(strFromU8(members[path])).toBe('né');
  });

  test('bad input is refused with its cause, and loses nothing', async () => {
    const checkout = await newWorkspace(server.api);
    await checkout.put('kept.txt', 'kept');
    for (const path of ['..%2Fup.txt', 'a//b', 'a%5Cb', 'a%09b', 'é'.repeat(128)]) {
      await expect(server.api.put(`${checkout.base}/files/${path}`, Buffer.from('x'))).rejects.toMatchObject({
        status: 400,
      });
    }
    await expect(checkout.put('big.bin', Buffer.alloc(100 * 2 ** 20 + 1))).rejects.toThrow('at most 100 MB');
    await expect(checkout.post('/discard', { path: 'other.txt' })).rejects.toMatchObject({ status: 400 });
    await expect(checkout.discard(['kept.txt', 'typo.txt'])).rejects.toThrow('Nothing is staged at typo.txt');
    await checkout.discard([]);
    const stale = await server.api.send('PUT', checkout.file('kept.txt'), Buffer.from('x'), {
      headers: { 'if-match': '"0"' },
    });
    expect([stale.status, await checkout.read('kept.txt')]).toEqual([409, 'kept']);
  });

  test('a web page is served with no access to the app', async () => {
    const checkout = await newWorkspace(server.api, { 'report.html': '<script>1</script>' });
    const { headers } = await server.api.send('GET', checkout.file('report.html'));
    expect(headers.get('content-security-policy')).toMatch(/^sandbox; default-src 'none'/);
  });
});

describe('conflicts', () => {
  async function conflicting(myText = 'ONE\ntwo\nthree\n') {
    const [mine, theirs] = await twoCheckouts({ 'a.txt': 'one\ntwo\nthree\n' });
    await mine.put('a.txt', myText);
    await theirs.share({ 'a.txt': 'one\ntwo\nTHREE\n' });
    return [mine, theirs];
  }

  test('stop the whole commit, and a further edit does not hide them', async () => {
    const [mine, theirs] = await conflicting();
    await mine.put('b.txt', 'b');
    await mine.put('a.txt', 'edited again');
    expect(await mine.staged()).toEqual(['modified a.txt!', 'added b.txt']);
    await expect(mine.commit()).rejects.toMatchObject({ status: 409, message: expect.stringContaining('a.txt') });
    expect(await theirs.paths()).toEqual(['a.txt']);
    expect(await mine.commit(['b.txt'])).toMatchObject({ committed: 1 });
  });

  test.each([
    ['mine', 'ONE\ntwo\nthree\n', null],
    ['theirs', 'one\ntwo\nTHREE\n', null],
    ['both', 'one\ntwo\nTHREE\n', 'ONE\ntwo\nthree\n'],
    ['merged', 'ONE\ntwo\nTHREE\n', null],
  ])('keeping %s', async (keep, text, copy) => {
    const [mine, theirs] = await conflicting();
    await mine.post('/resolve', { path: 'a.txt', keep });
    await mine.commit();
    expect([await theirs.read('a.txt'), await theirs.read('a (2).txt')]).toEqual([text, copy]);
  });

  test('edits to one line are not merged, and a file that changed again is not overwritten', async () => {
    const [mine, theirs] = await conflicting('one\ntwo\n3\n');
    await expect(mine.post('/resolve', { path: 'a.txt', keep: 'merged' })).rejects.toThrow('the same lines');
    const [{ before }] = (await mine.get('/staged')).changes;
    await theirs.share({ 'a.txt': 'newer still' });
    await expect(mine.post('/resolve', { path: 'a.txt', keep: 'mine', theirs: before.sha256 })).rejects.toThrow(
      'changed again',
    );
  });

  test('deleting, adding, and a file against a folder all count; the same edit does not', async () => {
    const [mine, theirs] = await twoCheckouts({ edited: '1', deleted: '1', same: '1', 'dir/old': '1', 'sub/old': '1' });
    for (const path of ['deleted', 'same', 'twice', 'spot', 'sub/new']) await mine.put(path, 'mine');
    await Promise.all([mine.remove('edited'), mine.remove('dir'), theirs.remove('deleted'), theirs.remove('sub')]);
    await theirs.share({ edited: '2', same: 'mine', twice: '2', 'spot/in': '2', 'dir/new': '2', sub: '2' });
    expect(await mine.staged()).toEqual([
      'added deleted!',
      'deleted dir/old',
      'deleted edited!',
      'added spot!',
      'added sub/new!',
      'modified twice!',
    ]);
    for (const path of ['deleted', 'edited', 'spot', 'sub/new', 'twice'])
      await mine.post('/resolve', { path, keep: 'mine' });
    await mine.commit();
    expect(await theirs.paths()).toEqual(['deleted', 'dir', 'dir/new', 'same', 'spot', 'sub', 'sub/new', 'twice']);
  });

  test('of two commits at once to one file, exactly one gets in', async () => {
    const desks = await twoCheckouts({ 'a.txt': 'start' });
    await Promise.all(desks.map((checkout, at) => checkout.put('a.txt', `by ${at}`)));
    const outcomes = await Promise.allSettled(desks.map((checkout) => checkout.commit()));
    expect(outcomes.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  });
});

describe('versions', () => {
  test('stay as they were, and restoring makes a new one', async () => {
    const checkout = await newWorkspace(server.api, { 'a.txt': 'rate 10\n', 'memos/b.txt': 'b' });
    await checkout.remove('memos');
    await checkout.share({ 'a.txt': 'rate 12\n', 'c.txt': 'c' });
    expect(await checkout.read('a.txt', '?version=1')).toBe('rate 10\n');
    expect((await checkout.get('/diff/a.txt?version=2')).hunks[0].lines).toEqual(['-rate 10', '+rate 12']);
    expect((await checkout.get('/versions/2')).changes.map(({ change }) => change)).toEqual([
      'modified',
      'added',
      'deleted',
    ]);
    expect((await checkout.get('/versions?path=c.txt')).versions.map(({ number }) => number)).toEqual([2]);
    expect(await checkout.get('/versions?limit=1')).toMatchObject({ next_before: 2 });

    await checkout.post('/versions/1/restore', { paths: ['memos/b.txt'] });
    expect(await checkout.staged()).toEqual(['added memos/b.txt']);
    await checkout.put('draft.txt', 'not committed');
    await expect(checkout.post('/versions/1/restore')).rejects.toThrow('staged change to draft.txt');
    await checkout.discard(['draft.txt']);
    await checkout.post('/versions/1/restore');
    expect(await checkout.commit()).toMatchObject({ version: 3 });
    expect(await checkout.get('/files')).toEqual(await checkout.get('/files?version=1'));
    expect(await checkout.paths('?version=2')).toEqual(['a.txt', 'c.txt']);
  });

  test('documents are compared by their text, and other files say why not', async () => {
    const checkout = await newWorkspace(server.api, {
      'p.docx': docxOf(paragraph('Cap 10%')),
      'x.bin': Buffer.alloc(99, 1),
    });
    await checkout.put('p.docx', docxOf(paragraph('Cap 15%')));
    await checkout.put('x.bin', Buffer.alloc(99, 2));
    expect((await checkout.get('/diff/p.docx')).hunks[0].lines.slice(-2)).toEqual(['-Cap 10%', '+Cap 15%']);
    expect(await checkout.get('/diff/x.bin')).toMatchObject({ hunks: [], note: 'This file is not text.' });
  });
});

test('search reads every kind of file, in the caller’s own view', async () => {
  const [mine, theirs] = await twoCheckouts({
    'policy.docx': docxOf(paragraph('Scope'), PAGE_BREAK, paragraph('No loans to a Café with 3 positions')),
    'letter.pdf': await pdfOfLines(['The cafe pays weekly']),
    'tape.xlsx': xlsxOf({
      Loans: [
        ['Name', 'Balance'],
        ['CAFE ROMA', 5],
      ],
    }),
    'cafe/notes.txt': '貸付の方針 at 100% of_it',
    'broken.pdf': '%PDF-1.7 cafe',
  });
  await mine.put('draft.md', 'secret cafe');
  await mine.remove('letter.pdf');
  const search = (checkout, words) => checkout.get(`/search?q=${encodeURIComponent(words)}`);
  const found = async (checkout, words) => (await search(checkout, words)).results.map(({ path }) => path);
  await eventually(async () => (await search(mine, 'a')).unread + (await search(theirs, 'a')).unread === 0);

  expect(await found(mine, 'café')).toEqual(['cafe/notes.txt', 'draft.md', 'policy.docx', 'tape.xlsx']);
  expect(await found(theirs, 'cafe')).toEqual(['cafe/notes.txt', 'letter.pdf', 'policy.docx', 'tape.xlsx']);
  expect((await search(mine, 'policy position')).results).toEqual([
    { path: 'policy.docx', excerpt: { text: 'No loans to a Café with 3 positions', page: 2 } },
  ]);
  for (const words of ['方針', '%', '_']) expect(await found(mine, words)).toEqual(['cafe/notes.txt']);
  expect((await mine.get('/paths?q=NOTE')).entries).toMatchObject([{ path: 'cafe/notes.txt', kind: 'file' }]);
});

describe('access and deletion', () => {
  const blobsOf = async ({ id }) => {
    const keys = [];
    for await (const key of server.platform.blobs.list(`workspaces/${id}/`)) keys.push(key);
    return keys;
  };

  test('a viewer only reads, and another organisation sees nothing', async () => {
    const checkout = await newWorkspace(server.api, { 'a.txt': 'a' });
    const viewer = checkout.as(await server.member('viewer'));
    expect(await viewer.read('a.txt')).toBe('a');
    await expect(viewer.put('a.txt', 'b')).rejects.toMatchObject({ status: 403 });

    const outsider = await server.outsider();
    expect(await outsider.get('/api/workspaces')).toEqual({ workspaces: [] });
    for (const rest of [
      '',
      '/files',
      '/files/a.txt',
      '/staged',
      '/search?q=a',
      '/versions/1',
      '/archive',
      '/diff/a.txt',
    ]) {
      await expect(checkout.as(outsider).get(rest)).rejects.toMatchObject({ status: 404 });
    }
    await expect(outsider.post('/api/chats', { workspace_id: checkout.id })).rejects.toMatchObject({ status: 404 });
  });

  test('content is stored once, and what was discarded is swept away', async () => {
    const [mine, theirs] = await twoCheckouts({ 'a.txt': 'same', 'b.txt': 'same', 'c.txt': 'old' });
    await mine.share({ 'c.txt': 'new' });
    await theirs.put('d.txt', 'staged');
    await mine.put('e.txt', 'discarded');
    await mine.discard();
    expect(await blobsOf(mine)).toHaveLength(5);
    await sweepContents(server.platform, mine, timestamp(1000));
    expect(await blobsOf(mine)).toHaveLength(4);
    expect([await theirs.read('d.txt'), await mine.read('c.txt', '?version=1')]).toEqual(['staged', 'old']);
  });

  test('what someone had staged goes when they are removed', async () => {
    const checkout = await newWorkspace(server.api);
    const leaver = await server.member('underwriter');
    await Promise.all([checkout.put('mine.txt', 'mine'), checkout.as(leaver).put('theirs.txt', 'theirs')]);
    await server.api.delete(`/api/members/${(await leaver.get('/api/session')).user.id}`);
    const staged = server.platform.db
      .selectFrom('workspace_changes')
      .select('path')
      .where('workspace_id', '=', checkout.id);
    expect(await staged.execute()).toEqual([{ path: 'mine.txt' }]);
  });

  test('deleting a workspace deletes its bytes, Markdown and chats', async () => {
    const checkout = await newWorkspace(server.api, { 'p.docx': docxOf(paragraph('Only here')) });
    const chat = await server.api.post('/api/chats', { workspace_id: checkout.id });
    const markdown = () =>
      server.platform.db.selectFrom('parsed_files').select('sha256').where('markdown', 'like', '%Only here%').execute();
    await eventually(async () => (await markdown()).length === 1);
    await server.api.delete(checkout.base);
    expect(await markdown()).toEqual([]);
    await expect(server.api.get(`/api/chats/${chat.id}`)).rejects.toMatchObject({ status: 404 });
    await eventually(async () => (await blobsOf(checkout)).length === 0);
  });
});
