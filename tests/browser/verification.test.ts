import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { APPLICATION, THREE_BUREAU_REPORT } from '../forms/papers.ts';
import { COMPANY, drawTaxReturn } from '../forms/tax-forms.ts';
import { startSearchStandIn } from '../research/search-stand-in.ts';
import { expectAccessible, launchBrowser } from '../support/browser.ts';
import { pdfOfLines } from '../support/drawing.ts';
import { startTestServer } from '../support/server.ts';
import { baselineOf, COLUMNS, cellBox, drawStatement, ledger, money, withRow } from '../tampering/statement.ts';

const ROW = 6;
const honest = ledger();
const was = money(honest.rows[ROW].amount);

let server;
let browser;
let search;
let book;

beforeAll(async () => {
  [server, browser, search] = await Promise.all([startTestServer(), launchBrowser(), startSearchStandIn()]);
  const forged = drawStatement(withRow(honest, ROW, { amount: 2_150_000 }), {
    cell: (index, column) => (index === ROW && column === 'amount' ? { text: was } : {}),
    after(drawing) {
      drawing.box(cellBox(ROW));
      drawing.text('21,500.00', COLUMNS.amount, baselineOf(ROW), { right: true });
    },
  });
  const files = {
    'march.pdf': forged,
    'application.pdf': pdfOfLines(APPLICATION),
    'credit.pdf': pdfOfLines(...THREE_BUREAU_REPORT),
    'return.pdf': drawTaxReturn('1065', 2024, { ...COMPANY, gross_receipts: '270,000' }),
  };
  book = await server.api.bookOf(
    await Promise.all(Object.entries(files).map(async ([name, bytes]) => ({ name, bytes: await bytes }))),
  );
});
afterAll(async () => {
  search.close();
  await browser.close();
  await server.close();
});

async function openVerification() {
  const page = await browser.open(await server.admin());
  await page.goto(`/books/${book}/verification`);
  return page;
}

describe('verification', () => {
  it('follows a signal to its box on the page', async () => {
    const page = await openVerification();
    const document = page.getByRole('listitem', { name: 'march.pdf' });
    await document.getByText('High risk').waitFor();
    await expectAccessible(page);
    await document.getByRole('listitem').filter({ hasText: was }).getByRole('button', { name: 'Page 1' }).click();

    const sheet = page.getByRole('img', { name: 'Page 1 of march.pdf' });
    await sheet.evaluate((image) => image.decode());
    const [whole, box] = [
      await sheet.boundingBox(),
      await page.getByRole('img', { name: `says “${was}”` }).boundingBox(),
    ];
    const points = 612 / whole.width;
    const [left, top, right, bottom] = cellBox(ROW);
    const middle = { x: (box.x + box.width / 2 - whole.x) * points, y: (box.y + box.height / 2 - whole.y) * points };
    expect(middle.x).toSatisfy((x) => x > left && x < right);
    expect(middle.y).toSatisfy((y) => y > top && y < bottom);
    expect(box.width * points).toBeLessThan(right - left);

    await page.keyboard.press('Escape');
    await page.getByRole('link', { name: /^Transactions/ }).click();
    await page
      .getByRole('row')
      .filter({ hasText: /Suspect.*21,500\.00/ })
      .click();
    await page.getByRole('complementary').getByRole('alert').waitFor();
  });

  it('corrects a form, and the cross-check follows', async () => {
    const page = await openVerification();
    const check = page.getByRole('listitem').filter({ hasText: 'Tax receipts against the bank' });
    await check.getByText('Differs').waitFor();
    await page.getByRole('button', { name: 'Correct Form 1065, 2024' }).click();
    await page.getByLabel('Gross receipts').fill('520000');
    await page.getByRole('button', { name: 'Save' }).click();
    await check.getByText('Agrees').waitFor();
    expect(await page.getByRole('region', { name: 'Form 1065, 2024' }).textContent()).toContain('Corrected$520,000');
    expect(await page.getByRole('main').textContent()).not.toMatch(/123.45.6789/);

    const { fields, sources, document_id } = (await server.api.get(`/api/books/${book}/data`)).parsed.credit_reports[0];
    await page.getByRole('button', { name: fields.ssn }).first().click();
    const shades = await page
      .locator(`img[src*="${document_id}"]`)
      .evaluate(async (image, [left, top, right, bottom]) => {
        await image.decode();
        const picture = new OffscreenCanvas(612, 792).getContext('2d');
        picture.drawImage(image, 0, 0, 612, 792);
        return new Set(
          new Uint32Array(picture.getImageData(left + 1, top + 1, right - left - 2, bottom - top - 2).data.buffer),
        ).size;
      }, sources.ssn.box);
    expect(shades).toBe(1);
  });

  it('connects a search service and shows what it finds', async () => {
    const page = await openVerification();
    await page.getByRole('link', { name: 'Connect a search service' }).click();
    await page.getByLabel('Service', { exact: true }).selectOption('SearXNG');
    await page.getByLabel('Address').fill(search.url);
    await page.getByLabel('on a private network').check();
    await page.getByRole('button', { name: 'Save' }).click();
    await page.getByRole('button', { name: 'Test the saved settings' }).waitFor();
    await expectAccessible(page);

    await page.goBack();
    await page.getByRole('button', { name: 'Search the web' }).click();
    const suit = page.getByRole('link', { name: 'Swift Advance v. Alder Street Cycles LLC' });
    expect(await suit.getAttribute('href')).toBe('https://courts.example/case/81');
  });
});
