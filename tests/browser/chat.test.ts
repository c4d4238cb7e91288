import { readFile } from 'node:fs/promises';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { TOOLS } from '../../src/agent/tools/index.ts';
import { defineTool } from '../../src/agent/tools/tool.ts';
import { linkTo, storeAsset } from '../../src/assets/assets.ts';
import { dropFiles, expectAccessible, launchBrowser, screenshot } from '../support/browser.ts';
import { call, contentOf, startModel } from '../support/model.ts';
import { smallPortfolio } from '../support/portfolio.ts';
import { sample } from '../support/samples.ts';
import { startTestServer } from '../support/server.ts';

let browser;
let model;
let server;
let admin;

beforeAll(async () => {
  [browser, model] = await Promise.all([launchBrowser(), startModel()]);
  server = await startTestServer(model.env);
  admin = await server.admin();
  model.script('hello', ['Hello there.']);
});
afterAll(() => Promise.all([browser.close(), server.close(), model.close()]));

const button = (within, name) => within.getByRole('button', { name, exact: typeof name === 'string' });
const lastReply = (page) => page.getByRole('article', { name: 'Reply' }).last();

async function ask(page, text) {
  await page.getByRole('textbox', { name: 'Message', exact: true }).fill(text);
  await button(page, 'Send').click();
}

async function openAndAsk(text, { path = '/chats', ...options } = {}) {
  const page = await browser.open(admin, options);
  await page.goto(path);
  await ask(page, text);
  return page;
}

test('a reply is rejoined after a reload and in a second tab, from which it is stopped', async () => {
  const command = 'for i in $(seq 3000); do echo "line $i"; sleep 0.2; done';
  model.script('count', [{ content: 'Counting slowly.', ...call('run_command', { command, timeout_seconds: 600 }) }]);
  const page = await openAndAsk('count for me');
  await page.getByRole('region', { name: 'Output so far' }).getByText('line').first().waitFor();
  await page.reload();
  await page.getByText('Counting slowly.').waitFor();
  await page.getByRole('region', { name: 'Output so far' }).waitFor();
  await ask(page, 'hello, when you can');
  await page.getByText('Waiting for the reply above').waitFor();
  await screenshot(page, 'chat running');

  const other = await page.context().newPage();
  await other.goto(page.url());
  await button(other, 'Stop').click();
  await page.bringToFront();
  await page.getByText('Hello there.').waitFor();
  const stopped = page.getByRole('article', { name: 'Reply' }).first();
  await button(stopped, /Run command/).click();
  expect(await stopped.innerText()).toMatch(/Counting slowly\..*line 1\n.*Stopped\./s);
  expect(await button(stopped, /Run command/).innerText()).toMatch(/Stopped$/);
});

test('half an answer is taken off the screen when the model is asked again', async () => {
  const broken = () => {
    model.script('flaky', [{ content: 'Whole answer.', ...call('run_command', { command: 'sleep 60' }) }]);
    return 'Half an answer that will not get to its end.';
  };
  model.script('flaky', [broken], { truncateAfterChunks: 4, chunkSize: 5, latency: 50 });
  const page = await openAndAsk('flaky');
  await page.getByText('Whole answer.').waitFor();
  expect(await lastReply(page).innerText()).toMatch(/^The model broke off and was asked again\.\s*Whole answer\./);
  await button(page, 'Stop').click();
});

test('every kind of file is previewed in its own way, and none reaches out', async () => {
  const outside = `${model.mock.url}/leak`;
  const code = `
import matplotlib.pyplot as plt, pandas as pd, docx
plt.plot([1, 2]); plt.savefig("a.png"); plt.savefig("a.pdf")
table = pd.DataFrame({"payer": ["Acme"], "paid": [1234.5]})
table.to_csv("a.csv"); table.to_excel("a.xlsx")
open("a.html", "w").write("""<p id=p></p><script>fetch("${outside}", {mode: "no-cors"}).then(() => "reached", () => "blocked").then((r) => p.innerText = r + " from " + origin)</script>""")
open("a.svg", "w").write('<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><script>fetch("${outside}")</script></svg>')
memo = docx.Document(); memo.add_paragraph("Approve"); memo.save("a.docx")
open("a.bin", "wb").write(bytes(9))`;
  const names = ['png', 'svg', 'pdf', 'csv', 'xlsx', 'html', 'docx', 'bin'].map((extension) => `a.${extension}`);
  const text = `It costs $5 and $6. ![Spy](${outside}.png) <img src="${outside}.gif"> [Run](javascript:alert(1))`;
  model.script('files please', [
    call('python', { code }),
    ...names.map((path) => call('save_artifact', { path })),
    text,
  ]);
  const page = await browser.open(admin);
  const answered = [];
  page.on('response', (response) => response.url().startsWith(outside) && answered.push(response.url()));
  await page.goto('/chats');
  await ask(page, 'files please, for $5 or $6');

  const reply = lastReply(page);
  await button(reply, 'Regenerate').waitFor();
  expect(await reply.innerText()).toMatch(/It costs \$5 and \$6\.\s*Spy \(image not loaded\)/);
  expect(await reply.getByRole('link', { name: 'Run' }).count()).toBe(0);
  const widths = () => reply.locator('img').evaluateAll((images) => images.map((image) => image.naturalWidth > 0));
  await expect.poll(widths).toEqual([true, true]);
  await reply.locator('iframe[title="a.pdf"]').waitFor();
  await reply.getByRole('region', { name: 'a.csv' }).getByText('1234.5').waitFor();
  await reply.getByText('Sheet1').waitFor();
  await reply.getByText('Approve', { exact: true }).waitFor();
  await reply.locator('iframe[title="a.html"]').scrollIntoViewIfNeeded();
  await page.frameLocator('iframe[title="a.html"]').getByText('blocked from null').waitFor();
  const [download] = await Promise.all([page.waitForEvent('download'), reply.getByLabel('Download a.bin').click()]);
  expect(await readFile(await download.path())).toEqual(Buffer.alloc(9));
  expect(answered).toEqual([]);

  await button(page, 'Files').click();
  const panel = page.getByRole('complementary', { name: 'Files' });
  await button(panel, /a\.csv/).waitFor();
  await screenshot(page, 'chat files');
  await button(panel, /a\.csv/).click();
  await panel.getByText('Acme').waitFor();
});

test('a tool that only the server knows is drawn, with its preview', async () => {
  TOOLS.push(
    defineTool({
      name: 'list_rates',
      label: 'List rates',
      look: { icon: 'search' },
      description: 'Rates.',
      input: z.object({ market: z.string() }),
      async run({ market }, { platform, chat }) {
        const owner = { organisationId: chat.organisation_id, ownerId: chat.id };
        const asset = await storeAsset(platform, {
          ...owner,
          name: 'rates.csv',
          bytes: Buffer.from(`${market},7.25\n`),
        });
        return { output: { results: [{ table: linkTo(asset) }] } };
      },
    }),
  );
  onTestFinished(() => TOOLS.pop());
  model.script('rates', [call('list_rates', { market: 'prime' }), 'There.']);
  const reply = lastReply(await openAndAsk('rates today'));
  await reply.getByRole('region', { name: 'rates.csv' }).getByText('7.25').waitFor();
  await button(reply, /List rates/).click();
  await reply.locator('[data-language=json] pre span', { hasText: '"market"' }).waitFor();
});

test('a citation opens its row on the page, and an accepted proposal changes the Book', async () => {
  const book = await admin.bookOf(sample().files, 'Ember & Olive');
  const data = () => admin.get(`/api/books/${book}/data`);
  const row = (await data()).parsed.transactions.findLast(({ tag }) => tag === 'revenue');
  const corrections = [{ type: 'retag', transaction_ids: [row.id], tag: 'owner_contribution' }];
  model.script('doubtful', [
    call('propose_corrections', { reason: 'It comes from the owner’s own account.', corrections }),
    call('write_whiteboard', { content: `Ask about [this deposit](#cite:${row.id}).` }),
    `One deposit is doubtful: [the last one](#cite:${row.id}). So is [another](#cite:txn_invented).\n\n- It is **large**\n- It names no customer`,
  ]);
  const page = await openAndAsk('Is any revenue doubtful?', { path: `/books/${book}/chat`, colorScheme: 'dark' });
  await lastReply(page).getByText('unverified').waitFor();
  await page.getByRole('link', { name: 'the last one' }).click();
  const source = page.getByRole('complementary', { name: 'Source' });
  await source.getByRole('img', { name: 'Highlighted place' }).waitFor();
  expect(await source.locator('img').getAttribute('src')).toContain(
    `${row.source.document_id}/pages/${row.source.page}`,
  );
  await source.getByText('Loading…').waitFor({ state: 'detached' });
  await screenshot(page, 'chat citation');
  await expectAccessible(page);

  const after = Math.round((sample().truth.analytics.true_revenue - row.amount) * 100) / 100;
  expect(await page.getByRole('row', { name: /^True revenue/ }).innerText()).toContain(after.toLocaleString('en-US'));
  await button(page, 'Accept').click();
  await page.getByText('Accepted by Admin').waitFor();
  expect((await data()).analytics.true_revenue).toBe(after);

  await page.getByRole('link', { name: 'Overview' }).click();
  await button(page, /^True revenue/)
    .first()
    .getByText(after.toLocaleString('en-US'))
    .waitFor();
  await page.getByRole('link', { name: 'Chat', exact: true }).click();
  await page.getByText('Accepted by Admin').waitFor();

  await button(page, 'History').click();
  await button(page.getByRole('dialog'), 'Undo').click();
  await button(page.getByRole('dialog'), 'Close').click();
  await lastReply(page).getByText('Undone', { exact: true }).waitFor();
  await button(page, 'Whiteboard').click();
  await page.getByRole('link', { name: 'this deposit' }).click();
  await source.getByRole('img', { name: 'Highlighted place' }).waitFor();
});

test('a whiteboard notification outlasts a reload, and the user edits the board', async () => {
  const plan = '## Plan\n\n- [x] Read the statements';
  model.script('plan', [
    call('write_whiteboard', { content: plan }),
    call('write_whiteboard', { content: `${plan}\n- [ ] Ask about the second lender`, notify_user: true }),
    'Noted.',
  ]);
  const page = await openAndAsk('make a plan');
  await page.getByText('Noted.').waitFor();
  await page.goto('/');
  await button(page, '1 notification').click();
  await page.getByRole('menuitem', { name: /Make a plan/ }).click();
  await button(page, 'See the update').click();
  const board = page.getByRole('complementary', { name: 'Whiteboard' });
  expect(await board.getByRole('region', { name: 'Update' }).getByRole('listitem').allInnerTexts()).toEqual([
    expect.stringContaining('second lender'),
  ]);
  await screenshot(page, 'chat whiteboard');
  await button(board, 'Mark as seen').click();
  await button(page, '1 notification').waitFor({ state: 'detached' });

  await button(board, 'Edit').click();
  await board.getByRole('textbox').fill('Mine now');
  await button(board, 'Save').click();
  await board.getByText('Last written by Admin').waitFor();
});

test('a workspace is chosen, its file is named after an @, and the change waits for review', async () => {
  const { id } = await admin.post('/api/workspaces', { name: 'Credit team' });
  await admin.put(`/api/workspaces/${id}/files/memo template.md`, Buffer.from('# Memo'));
  await admin.post(`/api/workspaces/${id}/commit`, {});
  model.script('@"memo template.md" now', [call('bash', { command: 'cp memo*.md filled.md' }), 'Filled.']);
  const page = await browser.open(admin);
  await page.goto('/chats');
  await button(page, 'Add a workspace').click();
  await page.getByRole('menuitemradio', { name: 'Credit team' }).click();
  await page.getByRole('menu').waitFor({ state: 'detached' });
  const field = page.getByRole('textbox', { name: 'Message', exact: true });
  await field.fill('Fill @mem');
  await page.getByRole('option', { name: 'memo template.md' }).waitFor();
  await screenshot(page, 'chat mention');
  await field.press('Enter');
  await field.pressSequentially('now');
  await field.press('Enter');
  await page.getByRole('link', { name: /Review 1 change/ }).waitFor();
  await button(page, 'Network').click();
  await page.getByText('can reach the public internet').waitFor();
  await screenshot(page, 'chat network');
});

test('on a phone: attach, edit, regenerate, rename, search and delete', async () => {
  const page = await browser.open(admin, { viewport: { width: 390, height: 760 } });
  await page.goto('/chats');
  const field = page.getByRole('textbox', { name: 'Message', exact: true });
  await field.fill('hello with files');
  await dropFiles(page, [{ name: 'dropped.csv', bytes: 'a,b' }]);
  await field.evaluate((element) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File(['pasted'], 'pasted.txt'));
    element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  });
  for (const name of ['dropped.csv', 'pasted.txt']) await button(page, `Remove ${name}`).waitFor();
  await field.press('Enter');
  await button(page, 'Regenerate').waitFor();
  await screenshot(page, 'chat phone');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

  const answers = ['one', 'two'];
  model.script('other words', [() => `Answer ${answers.shift()}.`]);
  await button(page, 'Edit').click();
  await page.getByLabel('Edit the message').fill('other words');
  await button(page, 'Send again').click();
  await page.getByText('Answer one.').waitFor();
  await button(page, 'Regenerate').click();
  await page.getByText('Answer two.').waitFor();
  expect(await page.getByRole('article').count()).toBe(2);
  expect(contentOf(model.requests.at(-1).messages[1])).toMatch(/^other words.*dropped\.csv.*pasted\.txt/s);

  await button(page, 'Chat actions').click();
  await page.getByRole('menuitem', { name: 'Rename' }).click();
  await page.getByLabel('Title').fill('Renamed');
  await button(page, 'Rename').click();
  await button(page, 'Show chats').click();
  await page.getByLabel('Search chats').fill('answer two');
  const listed = page.getByRole('navigation', { name: 'Chats' }).getByRole('button');
  await expect.poll(() => listed.allInnerTexts()).toEqual([expect.stringContaining('Renamed')]);
  await listed.click();
  await button(page, 'Chat actions').click();
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await button(page, 'Delete').click();
  await page.getByText('What shall we work out?').waitFor();
});

test('an invented figure and an unsaved chart are marked, and a computed figure opens its output', async () => {
  model.script('deposits', [
    'Deposits were **$1,500,000.00**. ![The chart](sandbox:/tmp/chart.png)',
    call('python', { code: '# Add the deposits\nprint("deposits", 400000 + 12345.67)' }),
    'I withdraw that. On 3 March they were about $412,000:\n\n| Deposits |\n| - |\n| $412,345.67 |',
  ]);
  const page = await openAndAsk('What were the deposits?');
  await page.getByText('Not traced to any output, so do not rely on it: $1,500,000.00').waitFor();
  expect(await lastReply(page).innerText()).toMatch(/\$1,500,000\.00\s*untraced.*The chart\s*never saved/s);
  await button(lastReply(page), '$412,345.67').click();
  const panel = page.getByRole('complementary', { name: 'Figure' });
  await panel.getByRole('region', { name: 'stdout' }).getByText('412345.67').waitFor();
  expect(await panel.innerText()).toContain('Add the deposits');
  await screenshot(page, 'chat figures');
  await expectAccessible(page);
});

test('an unsent message, its attachment and a whiteboard edit outlast a reload and a change of panel', async () => {
  await admin.post('/api/workspaces', { name: 'Credit desk' });
  const page = await browser.open(admin);
  await page.goto('/chats');
  const message = page.getByRole('textbox', { name: 'Message', exact: true });
  await message.fill('hello, half typed');
  await dropFiles(page, [{ name: 'lease.txt', bytes: 'rent' }]);
  await button(page, 'Remove lease.txt').waitFor();
  await button(page, 'Whiteboard').click();
  await button(page, 'Edit').click();
  const board = page.getByRole('textbox', { name: 'Whiteboard text' });
  await board.fill('first line\nsecond line');
  await button(page, 'Network').click();
  await page.reload();

  expect(await message.inputValue()).toBe('hello, half typed');
  await button(page, 'Remove lease.txt').waitFor();
  await button(page, 'Whiteboard').click();
  await button(page, 'Save').click();
  const shown = page.getByRole('region', { name: 'Whiteboard text' });
  expect(await shown.innerText()).toBe('first line\nsecond line');
  await button(page, 'Add a workspace').click();
  await page.getByRole('menuitemradio', { name: 'Credit desk' }).click();
  await button(page, 'Credit desk').waitFor();
  await button(page, 'Send').click();
  await page.getByText('Hello there.').waitFor();
  expect(contentOf(model.requests.at(-1).messages.at(-1))).toMatch(/Attached to this message.*lease\.txt.*workspace/s);
  expect(await message.inputValue()).toBe('');

  const before = model.requests.length;
  await button(page, 'Regenerate').dblclick();
  await expect.poll(() => model.requests.length).toBe(before + 1);
  await button(page, 'Regenerate').waitFor();
  expect([model.requests.length, await page.locator('[data-sonner-toast]').count()]).toEqual([before + 1, 0]);
});

test('a portfolio question is answered from three Books', async () => {
  const { Alder } = await smallPortfolio(admin);
  const code = `import sqlite3
query = "select broker, 100 * sum(deal_status <> 'declined') / count(*), count(*) from books where broker is not null group by 1"
for row in sqlite3.connect("/tmp/context/portfolio.sqlite").execute(query): print("| %s | %d%% | %d |" % row)`;
  const table = ({ results }) =>
    `| Broker | Approved | Deals |\n| - | - | - |\n${results[0].split('\n[')[0]}\n\n[Alder](/books/${Alder}) defaulted.`;
  model.script('approval rate', [call('python', { code }), table]);
  const page = await browser.open(admin);
  await page.goto('/chats');
  await page.getByRole('link', { name: 'Ask about all your Books' }).click();
  await button(page, /^Brokers/).waitFor();
  await screenshot(page, 'chat portfolio welcome');
  await button(page, /^Brokers/).click();
  await button(lastReply(page), '50%').waitFor();
  expect(await lastReply(page).getByRole('table').innerText()).toMatch(/North\s+50%\s+2\s+South\s+100%\s+1/);
  await screenshot(page, 'chat portfolio');
  await lastReply(page).getByRole('link', { name: 'Alder' }).click();
  await page.waitForURL(`**/books/${Alder}`);
});

test('/memo is picked from a list and gives a Word file, and an offer is proposed and accepted', async () => {
  const book = await admin.bookOf(sample('bakery').files);
  const offer = { reason: 'It has no debt.', amount: 20_000, factor_rate: 1.25, term_months: 9 };
  model.script('/memo', [
    call('bash', { command: 'python3 /tmp/playbooks/memo/scripts/build_memo.py', timeout_seconds: 300 }),
    call('save_artifact', { path: '/tmp/credit-memo.docx' }),
    call('propose_offer', offer),
    ({ results }) => `Here is [the memo](${JSON.parse(results[1]).url}).`,
  ]);
  const page = await browser.open(admin);
  await page.goto(`/books/${book}/chat`);
  const message = page.getByRole('textbox', { name: 'Message', exact: true });
  await message.pressSequentially('/');
  await page.getByRole('option', { name: /^\/stacking/ }).waitFor();
  await screenshot(page, 'chat playbooks');
  await message.pressSequentially('me\n\n');
  await lastReply(page).getByRole('link', { name: 'the memo' }).click();
  await page.getByRole('complementary', { name: 'Files' }).getByText('credit-memo.docx').waitFor();
  await button(page, 'Accept').dblclick();
  await page.getByText('Accepted by Admin').waitFor();
  expect((await admin.get(`/api/books/${book}/deal`)).offers).toHaveLength(1);
  await screenshot(page, 'chat memo');

  await page.goto('/settings/playbooks');
  await page.getByLabel('Playbook to run on every new Book').selectOption('/revenue');
  await button(page, 'Save').click();
  onTestFinished(() => admin.put('/api/settings/playbooks', {}));
  await page.getByText('Playbook settings saved').waitFor();
  await screenshot(page, 'settings playbooks');
  await expectAccessible(page);
  model.script('/revenue', ['Revenue holds.']);
  await page.goto(`/books/${await admin.bookOf(sample('bakery').files.slice(0, 1))}`);
  await page.getByRole('link', { name: 'Open it' }).waitFor();
  await screenshot(page, 'book with a playbook result');
  await page.getByRole('link', { name: 'Open it' }).click();
  await page.getByText('Revenue holds.').waitFor();
});
