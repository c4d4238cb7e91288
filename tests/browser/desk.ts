import { afterAll, beforeAll } from 'vitest';
import { expectText, launchBrowser } from '../support/browser.ts';
import { startTestServer } from '../support/server.ts';

/** A server and a browser for one test file. `env` may start what the server needs. */
export function openDesk(env = async () => ({})) {
  const desk = {
    /** A page at this path, as the admin unless `client` is given. */
    async visit(path, { client = undefined, ...options } = {}) {
      const page = await desk.browser.open(client ?? (await desk.server.admin()), options);
      await page.goto(path);
      return page;
    },
  };
  beforeAll(async () => {
    [desk.server, desk.browser] = await Promise.all([env().then(startTestServer), launchBrowser()]);
  });
  afterAll(() => Promise.all([desk.browser?.close(), desk.server?.close()]));
  return desk;
}

export const dollars = (amount) => amount.toLocaleString('en-US', { style: 'currency', currency: 'USD' });

export const button = (scope, name) => scope.getByRole('button', { name, exact: typeof name === 'string' });
export const dialog = (page) => page.getByRole('dialog');
export const totals = (page) => page.getByRole('status', { name: 'Totals' });
export const gridRow = (page, text) => page.getByRole('grid').getByRole('row').filter({ hasText: text });
export const metric = (page, label) =>
  button(page.getByRole('region', { name: 'Key figures' }), new RegExp(`^${label}`));

export function openTab(page, name) {
  return page.getByRole('navigation', { name: 'Book' }).getByRole('link', { name }).click();
}

export async function expectMetric(page, label, text) {
  await openTab(page, 'Overview');
  await expectText(metric(page, label), text);
}

export async function choose(page, menuButton, item) {
  await menuButton.click();
  await page.getByRole('menuitem', { name: item }).click();
}

/** Fills the open dialog's fields by their labels, submits it and waits until it has closed. */
export async function submitDialog(page, submit, fields = {}) {
  for (const [label, value] of Object.entries(fields)) {
    const field = dialog(page).getByLabel(label, { exact: true });
    if (await field.evaluate(({ tagName }) => tagName === 'SELECT')) await field.selectOption(value);
    else await field.fill(value);
  }
  const form = await dialog(page).elementHandle();
  await button(dialog(page), submit).click();
  await form.waitForElementState('hidden');
}

/** Lets someone else act just before the page's next write arrives, so that the page cannot have seen it. */
export async function beforeNextWrite(page, act) {
  let acted = null;
  await page.route('**/api/**', async (route) => {
    if (route.request().method() !== 'GET') acted ??= act();
    await acted;
    await route.fallback();
  });
}

export function csv(name, ...lines) {
  return { name, bytes: Buffer.from(['Date,Description,Amount,Balance', ...lines].join('\n')) };
}
