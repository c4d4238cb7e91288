import type { Page } from 'playwright-core';
import { launchChromium } from '../tests/support/chromium.ts';
import { API_KEY, startTestServer } from '../tests/support/server.ts';
import type { Measurement } from './measure.ts';

const PAYERS = ['STRIPE TRANSFER', 'SQUARE INC', 'ACME WIDGETS', 'CITY WATER', 'GUSTO PAYROLL'];

function ledger(rows: number): { name: string; bytes: Buffer } {
  const lines = ['Date,Description,Amount,Balance'];
  let balance = 0;
  for (let row = 0; row < rows; row++) {
    const date = new Date(Date.UTC(2025, 0, 1 + Math.floor((row * 365) / rows))).toISOString().slice(0, 10);
    const cents = (1000 + ((row * 7919) % 90_000)) * (row % 5 < 2 ? 2 : -1);
    balance += cents;
    lines.push(`${date},${PAYERS[row % 5]} ${row},${(cents / 100).toFixed(2)},${(balance / 100).toFixed(2)}`);
  }
  return { name: 'ledger.csv', bytes: Buffer.from(lines.join('\n')) };
}

const FRAMES = 120;

/** Runs in the page: scrolls three rows in each frame. */
const SCROLL = `(async () => {
  const grid = document.querySelector('[role=grid]');
  for (let frame = 0; frame < ${FRAMES}; frame++) {
    await new Promise(requestAnimationFrame);
    grid.scrollTop += 108;
  }
})()`;

/** CPU time of the page's main thread, which a busy machine does not inflate. */
async function costOf(page: Page, url: string): Promise<{ openMs: number; frameMs: number }> {
  const session = await page.context().newCDPSession(page);
  await page.goto(url);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  async function spentMs(): Promise<number> {
    const { metrics } = await session.send('Performance.getMetrics');
    return 1000 * (metrics.find(({ name }) => name === 'TaskDuration')?.value ?? Number.NaN);
  }
  await page.locator('[aria-rowindex="2"]').waitFor({ timeout: 180_000 });
  const openMs = await spentMs();
  await page.evaluate(SCROLL);
  return { openMs, frameMs: ((await spentMs()) - openMs) / FRAMES };
}

/** The transactions table in Chromium: a frame of scrolling at 100,000 rows against one at 1,000. */
export default async function measure(): Promise<Measurement[]> {
  const server = await startTestServer();
  const browser = await launchChromium();
  async function costAt(rows: number): ReturnType<typeof costOf> {
    const id = await server.api.bookOf([ledger(rows)]);
    const page = await browser.newPage({
      viewport: { width: 1440, height: 900 },
      extraHTTPHeaders: { authorization: `Bearer ${API_KEY}` },
    });
    return costOf(page, `${server.url}/books/${id}/transactions`).finally(() => page.close());
  }
  try {
    const [small, large] = [await costAt(1000), await costAt(100_000)];
    return [
      {
        name: 'CPU time of a scroll frame, 100,000 rows against 1,000',
        value: large.frameMs / small.frameMs,
        unit: '×',
        atMost: 1.5,
        detail: `${large.frameMs.toFixed(1)} ms against ${small.frameMs.toFixed(1)} ms`,
      },
      { name: 'The page’s CPU time to open 100,000 rows', value: large.openMs / 1000, unit: 's' },
    ];
  } finally {
    await browser.close();
    await server.close();
  }
}
