import { createCanvas, loadImage } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { drawPage } from '../../src/documents/sources/page-picture.ts';
import { factsOf, newDrawing, pdfOfLines } from '../support/drawing.ts';

const masksOn = async (...pages) => (await factsOf(pdfOfLines(...pages))).pages.map(({ masks = [] }) => masks.length);

test.each([
  [['Guarantor 123-45-6789'], 1],
  [['SSN: 123456789'], 1],
  [['Share 60 Social Security No. 123 45 6789 01/02/1980'], 1],
  [['Your social security number', '1 2 3 4 5 6 7 8 9'], 1],
  [['Social security number', '111 22 3333', '444 55 6666'], 2],
  [['SSN: on file', 'Routing number 021000021'], 0],
  [['SSN: on file', '712 698 705', '$123,456,789.00', '(503) 555-0190'], 0],
  [['Reference 123456789'], 0],
])('%j has %i to cover', async (lines, count) => {
  expect(await masksOn(lines)).toEqual([count]);
});

test('a number that is labelled on one page is covered where another repeats it bare', async () => {
  expect(await masksOn(['SSN 123456789'], ['R Okafor 123456789', 'Case 987654321'])).toEqual([1, 1]);
});

test('a form’s fields show in its picture, but the one with the number is a blank patch', async () => {
  const drawing = await newDrawing();
  drawing.addPage();
  drawing.text('Owner', 40, 60);
  drawing.field('Rosa Okafor', [100, 45, 200, 65]);
  drawing.text('Social security number', 40, 100);
  drawing.field('123456789', [40, 105, 200, 140]);
  const bytes = await drawing.save();
  const { masks } = (await factsOf(bytes)).pages[0];
  const { png, width, height } = await drawPage({ name: 'form.pdf', bytes }, 1, { scale: 1, masks });
  const picture = createCanvas(width, height).getContext('2d');
  picture.drawImage(await loadImage(Buffer.from(png)), 0, 0);
  const shadesIn = (...area) => new Set(new Uint32Array(picture.getImageData(...area).data.buffer)).size;
  expect(shadesIn(100, 45, 100, 20)).toBeGreaterThan(10);
  expect(shadesIn(40, 105, 160, 35)).toBe(1);
});
