import { readFile } from 'node:fs/promises';
import tesseract from 'tesseract.js';
import { startTesseract } from '../src/documents/sources/ocr/engine.ts';
import { isAmount, isDate } from '../src/documents/sources/ocr/figures.ts';
import { readPlainPages } from '../src/documents/sources/plain-pages.ts';
import { sample } from '../tests/support/samples.ts';
import { scanPages, scanPdf, type Wear } from '../tests/support/scanner.ts';
import type { Measurement } from './measure.ts';

const PAGES = [2, 4, 5];
const WEARS: Record<string, Wear> = {
  scan: { dpi: 200, angle: 1.5, blur: 0.7, noise: 9, quality: 50 },
  fax: { dpi: 200, angle: -0.8, blur: 0.4, noise: 20, blackAndWhite: true },
  photo: { dpi: 280, angle: 4, blur: 0.9, noise: 6, shadow: 0.55, tilt: 0.15 },
};

/** Our OCR beside Tesseract on whole pages: how many of the sample's amounts and dates each reads exactly. */
export default async function scans(): Promise<Measurement[]> {
  const original = await readFile(sample().files[0] as string);
  const printed = (await wordsOf(original, PAGES)).filter((text) => isAmount(text) || isDate(text));
  const measurements: Measurement[] = [];
  const time = { ours: 0, plain: 0 };
  for (const [name, wear] of Object.entries(WEARS)) {
    const pdf = await scanPdf(original, wear, PAGES);
    const scanned = await scanPages(original, wear, PAGES);
    const pictures = await Promise.all(scanned.map((page) => page.encode('jpeg', wear.quality ?? 75)));
    const [ours, plain]: [string[], string[]] = [[], []];
    time.ours += await cpuMs(async () => ours.push(...(await wordsOf(pdf))));
    time.plain += await cpuMs(async () => plain.push(...(await plainTesseract(pictures))));
    const detail = `of ${printed.length}; Tesseract on whole pages reads ${percentFound(printed, plain).toFixed(1)}%`;
    const value = percentFound(printed, ours);
    measurements.push({ name: `OCR: amounts and dates exact in a ${name}`, value, unit: '%', atLeast: 97, detail });
  }
  const detail = `${(time.ours / 1000 / (PAGES.length * measurements.length)).toFixed(1)} s of CPU a page`;
  return [
    ...measurements,
    { name: 'OCR: CPU time against Tesseract on whole pages', value: time.ours / time.plain, unit: '×', detail },
  ];
}

/** Of every thread. */
async function cpuMs(work: () => Promise<unknown>): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

async function wordsOf(bytes: Uint8Array, numbers?: number[]): Promise<string[]> {
  const pages = await readPlainPages({ name: 'statement.pdf', bytes }, {}, {});
  return pages
    .filter(({ number }) => numbers?.includes(number) ?? true)
    .flatMap(({ words }) => words.map(({ text }) => text));
}

async function plainTesseract(pictures: Buffer[]): Promise<string[]> {
  const worker = await startTesseract();
  await worker.setParameters({ tessedit_pageseg_mode: tesseract.PSM.SINGLE_BLOCK });
  const words: string[] = [];
  for (const picture of pictures)
    words.push(...(await worker.recognize(picture, { rotateAuto: true })).data.text.split(/\s+/));
  await worker.terminate();
  return words;
}

function percentFound(printed: string[], read: string[]): number {
  const left = [...read];
  const found = printed.filter((text) => left.includes(text) && left.splice(left.indexOf(text), 1));
  return (100 * found.length) / printed.length;
}
