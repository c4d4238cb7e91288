import { mkdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { expect, onTestFinished } from 'vitest';
import { launchChromium } from './chromium.ts';

/** One for each test file: start it in `beforeAll` and close it in `afterAll`. The web app must be built. */
export async function launchBrowser() {
  const browser = await launchChromium();
  return {
    /**
     * A page in a profile of its own, signed in as `client` if that holds a session. `goto` takes paths.
     * It closes with the test, which fails if the page threw or broke its content security policy.
     */
    async open(client, options = {}) {
      const context = await browser.newContext({
        baseURL: client.url,
        viewport: { width: 1440, height: 900 },
        // West of UTC, where a calendar date handled as an instant shows as the day before.
        timezoneId: 'America/Los_Angeles',
        reducedMotion: 'reduce',
        ...options,
      });
      context.setDefaultTimeout(60_000);
      await context.addCookies([...(client.cookies ?? [])].map(([name, value]) => ({ name, value, url: client.url })));
      const page = await context.newPage();
      const faults = [];
      page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
      await page.exposeFunction('reportViolation', (message) => faults.push(message));
      await page.addInitScript(() => {
        // An isolated frame that is refused the network is doing what it should.
        if (window.origin === 'null') return;
        addEventListener('securitypolicyviolation', (event) =>
          window.reportViolation(`${event.violatedDirective} refused ${event.blockedURI} in ${event.sourceFile}`),
        );
      });
      onTestFinished(async ({ task }) => {
        if (task.result?.state === 'fail') await screenshot(page, `failed ${task.name}`).catch(() => {});
        await context.close();
        expect(faults).toEqual([]);
      });
      return Object.assign(page, { faults });
    },
    close: () => browser.close(),
  };
}

export async function screenshot(page, name) {
  mkdirSync('test-results', { recursive: true });
  await page.screenshot({ path: `test-results/${name.replace(/\W+/g, '-').slice(0, 80)}.png` });
}

/** Fails on any serious or critical issue that axe finds on the screen as it stands. */
export async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ iframes: false, resultTypes: ['violations'] })
    .analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${page.url()} ${id}: ${html}`))).toEqual([]);
}

/** Drags files onto the window. They are paths, or `{ name, bytes }`. */
export async function dropFiles(page, files) {
  const encoded = files
    .map((file) => (typeof file === 'string' ? { name: basename(file), bytes: readFileSync(file) } : file))
    .map(({ name, bytes }) => ({ name, base64: Buffer.from(bytes).toString('base64') }));
  const dataTransfer = await page.evaluateHandle((dropped) => {
    const transfer = new DataTransfer();
    for (const { name, base64 } of dropped) {
      transfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
    }
    return transfer;
  }, encoded);
  for (const type of ['dragenter', 'dragover', 'drop']) await page.dispatchEvent('main', type, { dataTransfer });
}

/** Waits until the element's text holds this text or matches this pattern. */
export function expectText(locator, wanted) {
  return expect.poll(async () => (await locator.allInnerTexts()).join(' ').replace(/\s+/g, ' ')).toMatch(wanted);
}
