// Makes scans, faxes and photos from a clean PDF. The same seed gives the same pixels.

import { PDFDocument } from '@cantoo/pdf-lib';
import { type Canvas, createCanvas, ImageData } from '@napi-rs/canvas';
import { openPdf } from '../../src/documents/sources/pdf/open-pdf.ts';
import { renderPage } from '../../src/documents/sources/pdf/render-page.ts';

export interface Wear {
  dpi: number;
  /** Degrees clockwise, quarter turns included. */
  angle?: number;
  /** In pixels. */
  blur?: number;
  /** In shades of 255. */
  noise?: number;
  /** How much darker one corner is than the other, from 0 to 1. */
  shadow?: number;
  /** How much narrower the top is than the bottom, from 0 to 1. The page then lies on a dark desk. */
  tilt?: number;
  blackAndWhite?: boolean;
  /** JPEG quality, from 0 to 100. */
  quality?: number;
  seed?: number;
}

export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

export async function scanPages(pdfBytes: Uint8Array, wear: Wear, pages?: number[]): Promise<Canvas[]> {
  const pdf = await openPdf(pdfBytes);
  const random = seededRandom(wear.seed ?? 1);
  const scans = (pages ?? Array.from({ length: pdf.pageCount }, (_, index) => index + 1)).map((number) => {
    const { data, width, height } = renderPage(pdf, number, wear.dpi / 72);
    const clean = createCanvas(width, height);
    clean.getContext('2d').putImageData(new ImageData(data, width, height), 0, 0);
    return addGrain(turn(wear.tilt ? tilt(clean, wear.tilt) : clean, wear), wear, random);
  });
  pdf.close();
  return scans;
}

/** A PDF of pictures, with no text. */
export async function scanPdf(pdfBytes: Uint8Array, wear: Wear, pages?: number[]): Promise<Uint8Array> {
  const document = await PDFDocument.create();
  for (const scan of await scanPages(pdfBytes, wear, pages)) {
    const image = await document.embedJpg(new Uint8Array(await scan.encode('jpeg', wear.quality ?? 75)));
    const [width, height] = [(scan.width * 72) / wear.dpi, (scan.height * 72) / wear.dpi];
    document.addPage([width, height]).drawImage(image, { width, height });
  }
  return document.save();
}

function tilt(page: Canvas, amount: number): Canvas {
  const { width, height } = page;
  const source = page.getContext('2d').getImageData(0, 0, width, height).data;
  const photo = new ImageData(width, height);
  for (let row = 0; row < height; row++) {
    const depth = 1.18 / (1 + amount * (row / height - 0.5));
    for (let column = 0; column < width; column++) {
      const x = Math.round(width / 2 + (column - width / 2) * depth);
      const y = Math.round(height / 2 + (row - height / 2) * depth);
      const onPage = x >= 0 && y >= 0 && x < width && y < height;
      const at = (row * width + column) * 4;
      photo.data.fill(onPage ? source[(y * width + x) * 4 + 1] : 70, at, at + 3);
      photo.data[at + 3] = 255;
    }
  }
  const canvas = createCanvas(width, height);
  canvas.getContext('2d').putImageData(photo, 0, 0);
  return canvas;
}

function turn(page: Canvas, { angle = 0, blur = 0 }: Wear): Canvas {
  const sideways = Math.round(angle / 90) % 2 !== 0;
  const canvas = sideways ? createCanvas(page.height, page.width) : createCanvas(page.width, page.height);
  const context = canvas.getContext('2d');
  context.fillStyle = 'white';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.translate(canvas.width / 2, canvas.height / 2);
  context.rotate((angle * Math.PI) / 180);
  if (blur) context.filter = `blur(${blur}px)`;
  context.drawImage(page, -page.width / 2, -page.height / 2);
  return canvas;
}

function addGrain(canvas: Canvas, { noise = 0, shadow = 0, blackAndWhite }: Wear, random: () => number): Canvas {
  const { width, height } = canvas;
  const image = canvas.getContext('2d').getImageData(0, 0, width, height);
  const { data } = image;
  for (let index = 0; index < width * height; index++) {
    const light = 1 - (shadow * ((index % width) / width + index / width / height)) / 2;
    const shade = data[index * 4 + 1] * light + (random() + random() + random() - 1.5) * 2 * noise;
    const value = blackAndWhite ? (shade < 160 ? 0 : 255) : shade;
    data[index * 4] = data[index * 4 + 1] = data[index * 4 + 2] = value;
  }
  canvas.getContext('2d').putImageData(image, 0, 0);
  return canvas;
}
