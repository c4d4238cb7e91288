import { launchChromium } from '../tests/support/chromium.ts';
import { API_KEY, startTestServer } from '../tests/support/server.ts';
import { elapsedMs, type Measurement, median, percentile } from './measure.ts';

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

/** Runs in the page: scrolls three rows each frame from the middle, and returns how long each frame took. */
const SCROLL = `(async () => {
  const grid = document.querySelector('[role=grid]');
  grid.scrollTop = grid.scrollHeight / 2;
  const times = [];
  for (let frame = 0; frame <= 130; frame++) {
    times.push(await new Promise(requestAnimationFrame));
    grid.scrollTop += 108;
  }
  return times.slice(11).map((time, index) => time - times[index + 10]);
})()`;

/** The transactions table in Chromium: a frame of scrolling at 100,000 rows against one at 1,000. */
export default async function measure(): Promise<Measurement[]> {
  const server = await startTestServer();
  const browser = await launchChromium();
  async function scroll(rows: number): Promise<{ openMs: number; frames: number[] }> {
    const id = await server.api.bookOf([ledger(rows)]);
    const page = await browser.newPage({
      viewport: { width: 1440, height: 900 },
      extraHTTPHeaders: { authorization: `Bearer ${API_KEY}` },
    });
    const openMs = await elapsedMs(async () => {
      await page.goto(`${server.url}/books/${id}/transactions`);
      await page.getByRole('grid').waitFor({ timeout: 120_000 });
    });
    const frames: number[] = await page.evaluate(SCROLL);
    await page.close();
    return { openMs, frames };
  }
  try {
    const [small, large] = [await scroll(1000), await scroll(100_000)];
    const say = (frames: number[]): string =>
      `${median(frames).toFixed(1)} ms (p95 ${percentile(frames, 95).toFixed(1)})`;
    return [
      {
        name: 'Median scroll frame, 100,000 rows against 1,000',
        value: median(large.frames) / median(small.frames),
        unit: '×',
        atMost: 1.5,
        detail: `${say(large.frames)} against ${say(small.frames)}`,
      },
      { name: 'Opening a Book of 100,000 rows', value: large.openMs / 1000, unit: 's' },
    ];
  } finally {
    await browser.close();
    await server.close();
  }
}
