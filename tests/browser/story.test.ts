import { afterAll, beforeAll, expect, test } from 'vitest';
import { dropFiles, expectAccessible, launchBrowser, screenshot } from '../support/browser.ts';
import { createClient } from '../support/client.ts';
import { call, startModel } from '../support/model.ts';
import { sample } from '../support/samples.ts';
import { PASSWORD, startTestServer } from '../support/server.ts';

const { files, truth } = sample();
const dollars = (amount) => amount.toLocaleString('en-US', { style: 'currency', currency: 'USD' });

const SCRIPT = `python3 - <<'EOF'
import matplotlib.pyplot as plt
from underwright import load_book, money_axis

# True revenue by month, and who paid it
rows = load_book().rows_in("true_revenue")
by_month = rows.groupby("month").cents.sum() / 100
ax = by_month.plot.bar(rot=0, title="True revenue by month", xlabel="", figsize=(8, 3.6))
money_axis(ax)
plt.savefig("revenue.png")
payers = rows.fillna({"counterparty": "Unnamed"}).groupby("counterparty").amount.sum().nlargest(10)
payers.to_excel("top payers.xlsx")
print(f"\${rows.cents.sum() / 100:,.2f}")
print(by_month.map("\${:,.2f}".format).to_markdown(headers=["Month", "True revenue"], colalign=("left", "right")))
EOF`;

let browser;
let model;
let server;

beforeAll(async () => {
  [browser, model, server] = await Promise.all([
    launchBrowser(),
    startModel(),
    startTestServer({ UNDERWRIGHT_API_KEY: '' }),
  ]);
  model.script('Call the tool named ready', [call('ready')]);
  model.script('chart true revenue', [
    call('run_command', { command: SCRIPT }),
    call('view_file', { path: '/tmp/revenue.png' }),
    call('save_artifact', { path: '/tmp/revenue.png' }),
    call('save_artifact', { path: '/tmp/top payers.xlsx' }),
    ({ results: [printed, , chart, workbook] }) => {
      const [total, ...table] = printed.split('\n').slice(0, -1);
      const content = [
        `True revenue is **${total}** over the three months.`,
        `![True revenue by month](${JSON.parse(chart).url})`,
        table.join('\n'),
        `The largest payers are in [the workbook](${JSON.parse(workbook).url}).`,
      ].join('\n\n');
      return { content, usage: { input_tokens: 9000, output_tokens: 200 } };
    },
  ]);
});
afterAll(() => Promise.all([browser.close(), server.close(), model.close()]));

async function ask(page, text) {
  await page.getByRole('textbox', { name: 'Message' }).fill(text);
  await page.keyboard.press('Enter');
}

test('from an empty installation to a chart and a workbook, which a re-tag then changes', async () => {
  const page = await browser.open(createClient(server.url));
  await page.goto('/');
  await page.getByLabel('Your name').fill('Admin');
  await page.getByLabel('Email').fill('admin@example.com');
  await page.getByLabel('Password').fill(PASSWORD);
  await page.getByRole('button', { name: 'Create account' }).click();
  await page.getByText('Drop a borrower’s documents here').waitFor();
  await dropFiles(page, files);
  await page.getByText(dollars(truth.analytics.true_revenue).slice(0, -4)).first().waitFor();
  const book = new URL(page.url()).pathname;

  await page.getByRole('link', { name: 'Chat', exact: true }).click();
  await page.getByRole('link', { name: 'Connect a model' }).click();
  await page.getByRole('button', { name: 'Connect a model' }).click();
  await page.getByLabel('API key').fill('sk-test');
  await page.getByLabel('Address').fill(model.mock.url);
  await page.getByLabel('Input price', { exact: true }).fill('3');
  await page.getByLabel('Output price').fill('15');
  model.mock.nextRequestError(401, { message: 'invalid x-api-key' });
  await page.getByRole('button', { name: 'Test and save' }).click();
  await page.getByRole('alert').getByText('refused the API key').waitFor();
  await screenshot(page, 'chat model dialog');
  await page.getByRole('button', { name: 'Test and save' }).click();
  await page.getByText('Default', { exact: true }).waitFor();
  await screenshot(page, 'chat model settings');

  await page.goto(`${book}/chat`);
  await page.getByRole('button', { name: 'Stacking check' }).waitFor();
  await screenshot(page, 'chat welcome');
  await ask(page, 'chart true revenue by month and give me an Excel of the top ten payers');
  const reply = page.getByRole('article', { name: 'Reply' }).last();
  await reply.getByRole('button', { name: 'Regenerate' }).waitFor({ timeout: 200_000 });
  expect(await reply.innerText()).toContain(`True revenue is ${dollars(truth.analytics.true_revenue)}`);
  expect(await reply.innerText()).toContain('9,200 tokens · $0.0300');
  const chart = reply.getByRole('img', { name: 'True revenue by month' });
  await expect.poll(() => chart.evaluate((image) => image.naturalWidth)).toBeGreaterThan(400);
  await reply.locator('canvas').first().waitFor();
  await reply.getByText('Loading…').waitFor({ state: 'detached' });
  await screenshot(page, 'chat story end');

  await reply.getByRole('button', { name: /Run command/ }).click();
  await reply.locator('[data-language=bash] pre span').first().waitFor();
  await screenshot(page, 'chat story tools');
  await expectAccessible(page);

  const chat = page.url();
  const { parsed } = await (await page.request.get(`/api${book}/data`)).json();
  const deposit = parsed.transactions.find(({ tag }) => tag === 'revenue');
  await page.goto(`${book}/transactions?ids=${deposit.id}`);
  await page.locator(`[id="${deposit.id}"]`).click();
  await page.getByRole('complementary', { name: 'Transaction' }).getByRole('button', { name: /^Tag/ }).click();
  await page.getByRole('menuitem', { name: 'Internal transfer' }).click();
  await page.getByRole('button', { name: 'Undo' }).waitFor();

  await page.goto(chat);
  await ask(page, 'chart true revenue again');
  await page.getByText(`True revenue is ${dollars(truth.analytics.true_revenue - deposit.amount)}`).waitFor();
});
