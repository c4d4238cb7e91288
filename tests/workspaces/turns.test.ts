import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { eventually } from '../support/client.ts';
import { pdfOfLines } from '../support/drawing.ts';
import { newEnvironment } from '../support/environment.ts';
import { call, contentOf, openChat, readReply, startModel } from '../support/model.ts';
import { API_KEY, spawnProgram, startTestServer } from '../support/server.ts';
import { docxOf, PAGE_BREAK, paragraph } from './office-files.ts';
import { newWorkspace, sh } from './support.ts';

let model;
let server;
let colleague;
let turns = 0;

beforeAll(async () => {
  model = await startModel();
  server = await startTestServer(model.env);
  colleague = await server.member('underwriter');
});
afterAll(() => Promise.all([server.close(), model.close()]));

function script(steps) {
  const words = `turn ${++turns}.`;
  model.script(words, steps);
  return words;
}

/** Plays these calls in one turn, and returns what the model was told of each, and the person. */
async function play(chat, calls, extra = {}) {
  const { parts } = await chat.say(script([...calls, 'Done.']), extra);
  const { messages } = model.requests.at(-1);
  const told = messages.filter(({ role }) => role === 'tool').map(contentOf);
  const images = messages.flatMap(({ content }) => content ?? []).filter(({ type }) => type === 'image_url');
  const notices = parts.filter(({ type }) => type === 'data-notice').map(({ data }) => data.message);
  return { told: told.slice(-calls.length), images, notices };
}

async function chatWith(files, client = server.api) {
  const checkout = await newWorkspace(client, files);
  return { checkout, chat: await openChat(client, { workspace_id: checkout.id }) };
}

/** A step before which something happens outside the chat. */
const following = (meanwhile, step) => () => meanwhile().then(() => step);

describe('hydration', () => {
  test('waits for a tool call, gives each sender their own view, and sends only what changed', async () => {
    const { checkout, chat } = await chatWith({ 'a.txt': 'shared', 'b.txt': 'b', 'gone.txt': 'gone' });
    await play(chat, []);
    expect(server.sandboxes.has(chat.id)).toBe(false);

    await checkout.put('a.txt', 'staged');
    await checkout.put('private.txt', 'mine');
    const look = sh('pwd; ls; cat a.txt; echo; stat -c "%i %z" b.txt');
    const [first] = (await play(chat, [look])).told;
    expect(first).toContain('/root/workspace\na.txt\nb.txt\ngone.txt\nprivate.txt\nstaged\n');

    await checkout.as(colleague).remove('gone.txt');
    const theirChat = {
      say: async (text) => readReply(await colleague.send('POST', `${chat.path}/messages`, { text })),
    };
    const [second] = (await play(theirChat, [look])).told;
    expect(second).toContain('/root/workspace\na.txt\nb.txt\nshared\n');
    expect(second).toContain(/\d+ \d{4}-.*/.exec(first)[0]);
    expect(await checkout.staged()).toEqual(['modified a.txt', 'added private.txt']);
  });

  test('undoes what was discarded, also in a new sandbox', async () => {
    const { checkout, chat } = await chatWith({ 'a.txt': 'one', 'b.txt': 'two' });
    await play(chat, [sh('echo changed > a.txt; rm b.txt; echo new > c.txt; echo kept > d.txt')]);
    await checkout.discard(['a.txt', 'c.txt']);
    expect((await play(chat, [sh('ls; cat a.txt')])).told[0]).toContain('a.txt\nd.txt\none');
    await server.api.delete(`${chat.path}/sandbox`);
    expect((await play(chat, [sh('ls; cat a.txt')])).told[0]).toContain('a.txt\nd.txt\none');
    expect(await checkout.staged()).toEqual(['deleted b.txt', 'added d.txt']);
  });
});

describe('sync', () => {
  test('skips what is identical, a link, a cache or too large, says so, and stages the rest', async () => {
    const { checkout, chat } = await chatWith({
      'same.txt': 'same',
      'linked.txt': 'kept',
      'lib/__pycache__/up.pyc': 'x',
    });
    const { notices, told } = await play(chat, [
      sh(`touch same.txt; printf same > same.txt; ln -sf /tmp/elsewhere linked.txt; ln -s /tmp out; mkfifo pipe
        echo 'x = 1' > helper.py; python3 -c 'import helper, py_compile; py_compile.compile("helper.py")'
        truncate -s 101M big.bin; echo x > 'back\\slash'; echo ok > 'Résumé 日本語.txt'`),
      call('create_directory', { path: 'reports/2026' }),
    ]);
    expect(await checkout.staged()).toEqual(['added Résumé 日本語.txt', 'added helper.py', 'added reports/2026']);
    expect(notices.join('\n')).toMatch(/big\.bin\. It is 101 MB.*at most 100 MB/);
    expect(notices).toHaveLength(3);
    expect(told[0]).toContain('Links and special files are skipped');
  });

  test('a colleague’s commit during the turn is neither undone nor overwritten', async () => {
    const { checkout, chat } = await chatWith({ 'a.txt': 'one', 'b.txt': 'one' });
    const commit = () => checkout.as(colleague).share({ 'a.txt': 'theirs', 'b.txt': 'theirs', 'c.txt': 'theirs' });
    await play(chat, [sh('true'), following(commit, sh('echo mine >> a.txt'))]);
    expect(await checkout.staged()).toEqual(['modified a.txt!']);
  });

  test('the person’s own upload during the turn is kept, and their commit is no conflict', async () => {
    const { checkout, chat } = await chatWith({ 'a.txt': 'one', 'b.txt': 'one' });
    const meanwhile = () => checkout.commit().then(() => checkout.put('a.txt', 'uploaded'));
    const { notices } = await play(chat, [
      sh('printf two > b.txt'),
      following(meanwhile, sh('printf draft > a.txt; printf three > b.txt')),
      sh('printf final > a.txt'),
    ]);
    expect(await checkout.staged()).toEqual(['added a (2).txt', 'modified a.txt', 'modified b.txt']);
    expect([await checkout.read('a.txt'), await checkout.read('a (2).txt')]).toEqual(['uploaded', 'final']);
    expect(notices).toEqual([expect.stringContaining('staged as a (2).txt')]);
  });

  test('what a background process writes while the model thinks is staged as the turn ends', async () => {
    const { checkout, chat } = await chatWith({});
    async function letItWrite() {
      const network = { sensitive: false, opened: false };
      const { organisation_id } = await server.platform.db
        .selectFrom('chats')
        .selectAll()
        .where('id', '=', chat.id)
        .executeTakeFirst();
      const { sandbox, release } = await server.sandboxes.acquire({
        chatId: chat.id,
        organisationId: organisation_id,
        network,
      });
      await eventually(() => sandbox.readFile('/tmp/written', { maxBytes: 9 }).catch(() => null));
      await release();
    }
    const late = '(sleep 1; echo x > late.txt; echo x > /tmp/written) >/dev/null 2>&1 &';
    await chat.say(script([sh(late), following(letItWrite, 'Done.')]));
    expect(await checkout.staged()).toEqual(['added late.txt']);
  });

  test('after Stop, what the command had written is staged', async () => {
    const { checkout, chat } = await chatWith({});
    const response = await chat.begin(script([sh('echo half > done.txt; echo READY$((1+1)); sleep 600')]));
    let streamed = '';
    for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
      if (!streamed.includes('READY2') && (streamed + text).includes('READY2'))
        await server.api.post(`${chat.path}/stop`);
      streamed += text;
    }
    expect(await checkout.staged()).toEqual(['added done.txt']);
  });

  test('after the model fails, what was done is staged', async () => {
    const { checkout, chat } = await chatWith({});
    await chat.say(
      script([sh('echo x > done.txt'), { error: { message: 'No.', type: 'invalid_request_error' }, status: 400 }]),
    );
    expect(await checkout.staged()).toEqual(['added done.txt']);
  });

  test('after kill -9 in mid-command, finished files are staged', async () => {
    const { env, remove } = await newEnvironment({ ...model.env, UNDERWRIGHT_API_KEY: API_KEY });
    let program = await spawnProgram(env);
    onTestFinished(() => program.stop().finally(remove));
    const { checkout, chat } = await chatWith({ 'old.txt': 'old' }, program.api);
    const reply = await chat.begin(script([sh('rm old.txt'), sh('echo early > long.txt; sleep 600')]));
    await eventually(() => checkout.read('long.txt'));
    await reply.body.cancel();
    await program.stop('SIGKILL');
    program = await spawnProgram(env);
    expect(await checkout.as(program.api).staged()).toEqual(['added long.txt', 'deleted old.txt']);
  });
});

describe('Markdown', () => {
  const cached = async (words) =>
    (
      await server.platform.db
        .selectFrom('parsed_files')
        .select('sha256')
        .where('markdown', 'like', `%${words}%`)
        .execute()
    ).length;

  test('of workspace files, Book documents and uploads is read-only under /parsed, and goes with them', async () => {
    const checkout = await newWorkspace(server.api, {
      'p/policy.docx': docxOf(paragraph('Walnut policy')),
      'bad.pdf': '%PDF-1.7',
    });
    const book_id = await server.api.bookOf([{ name: 'letter.pdf', bytes: await pdfOfLines(['Walnut letter']) }]);
    const chat = await openChat(server.api, { workspace_id: checkout.id, book_id });
    const upload = await server.api.upload(`${chat.path}/attachments`, [
      { name: 'up.pdf', bytes: await pdfOfLines(['Walnut upload']) },
    ]);
    const { told } = await play(
      chat,
      [
        sh('grep -r Walnut /parsed | sort; cat /parsed/root/workspace/bad.pdf.md'),
        sh('echo x > /parsed/tmp/uploads/up.pdf.md; touch /parsed/new'),
        call('view_file', { path: '/tmp/documents/letter.pdf', mode: 'text' }),
        call('view_file', { path: 'bad.pdf', mode: 'text' }),
      ],
      { attachment_ids: [upload.id] },
    );
    expect(told[0]).toContain(
      '/parsed/root/workspace/p/policy.docx.md:Walnut policy\n/parsed/tmp/documents/letter.pdf.md:Walnut letter\n' +
        '/parsed/tmp/uploads/up.pdf.md:Walnut upload\nThis file could not be converted.',
    );
    expect(told[1].match(/Read-only file system/g)).toHaveLength(2);
    expect(told.slice(2)).toEqual([expect.stringContaining('Walnut letter'), expect.stringContaining('damaged')]);
    expect(await checkout.staged()).toEqual([]);

    const [document] = (await server.api.get(`/api/books/${book_id}`)).documents;
    await server.api.delete(`/api/books/${book_id}/documents/${document.id}`);
    expect(await cached('Walnut letter')).toBe(0);
    expect((await play(chat, [sh('find /parsed -type f')])).told[0]).not.toContain('letter');
    await server.api.delete(chat.path);
    expect(await cached('Walnut upload')).toBe(0);
  });

  test('of a file just made is converted on demand, and goes with the chat', async () => {
    const chat = await openChat(server.api);
    const code = `import docx
from reportlab.pdfgen.canvas import Canvas
memo = docx.Document()
memo.add_heading('Hazel memo', 1)
memo.add_paragraph('Approve', style='List Bullet')
memo.save('memo.docx')
pdf = Canvas('memo.pdf'); pdf.drawString(50, 700, 'Hazel summary'); pdf.save()`;
    const views = [call('view', { path: 'memo.docx' }), call('view_file', { path: 'memo.pdf', mode: 'text' })];
    const { told } = await play(chat, [call('python', { code }), ...views]);
    expect(told.slice(1)).toEqual([
      expect.stringContaining('# Hazel memo\n\n- Approve'),
      expect.stringContaining('Hazel summary'),
    ]);
    expect(await cached('Hazel')).toBe(2);
    await server.api.delete(chat.path);
    await eventually(async () => (await cached('Hazel')) === 0);
  });

  test('is made once for each content, but never shared between organisations', async () => {
    const bytes = docxOf(paragraph('Almond template'));
    const conversions = vi.spyOn(server.readers, 'toMarkdown');
    onTestFinished(() => conversions.mockRestore());
    const count = () => conversions.mock.calls.filter(([file]) => Buffer.from(bytes).equals(file.bytes)).length;
    const { chat } = await chatWith({ 'a.docx': bytes, 'b.docx': bytes });
    await play(chat, [call('view_file', { path: 'a.docx' }), sh('cat /parsed/root/workspace/*')]);
    await newWorkspace(server.api, { 'c.docx': bytes });
    await eventually(async () => (await cached('Almond')) === 2);
    expect(count()).toBe(1);
    await newWorkspace(await server.outsider(), { 'd.docx': bytes });
    await eventually(() => count() === 2);
  });

  test('a Word file is seen as pictures, twenty pages a call, and read by page', async () => {
    const pages = Array.from({ length: 22 }, (_, at) => paragraph(`Clause ${at + 1}.`)).join(PAGE_BREAK);
    const { chat } = await chatWith({ 'long.docx': docxOf(pages) });
    const { told, images } = await play(chat, [
      call('view_file', { path: 'long.docx', pages: '21' }),
      call('view_file', { path: 'long.docx', mode: 'visual' }),
    ]);
    expect(told[0]).toMatch(/^<!-- page 21 -->\n\nClause 21\.\s+\[Page 21 of 22/);
    expect(told[1]).toContain('Pages 1-20 of 22. 2 more remain');
    expect(images).toHaveLength(20);
  });
});

test('a chat that also has a Book outlives its workspace, and keeps no copy of it', async () => {
  const checkout = await newWorkspace(server.api, { 'policy.txt': 'Ours' });
  const book = await server.api.post('/api/books', { name: 'Deal' });
  const chat = await openChat(server.api, { book_id: book.id, workspace_id: checkout.id });
  await play(chat, [sh('echo kept > /tmp/note.txt')]);
  await server.api.delete(checkout.base);

  const { told } = await play(chat, [sh('cat note.txt; cat /root/workspace/policy.txt')]);
  expect(told[0]).toMatch(/kept\n.*\n.*No such file/);
  expect(JSON.stringify(model.requests.at(-1))).toContain('The workspace has been deleted');
  expect(await server.api.get(chat.path)).toMatchObject({ book_id: book.id, workspace_id: null });
});
