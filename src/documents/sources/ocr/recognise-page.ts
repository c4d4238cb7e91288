import type { PagedFile } from '../paged-file.ts';
import { widthOf } from './blobs.ts';
import { type Cell, cellsOf, confidenceOf } from './cells.ts';
import { checkFigures } from './check-figures.ts';
import type { OcrEngine } from './engine.ts';
import { isAmount, isDate } from './figures.ts';
import { quantile } from './gray.ts';
import { linePicture, quickRendering, RENDERINGS } from './line-picture.ts';
import { placeWords } from './place-words.ts';
import { scaled } from './placement.ts';
import { type PreparedPage, preparePage } from './prepare-page.ts';
import { type Care, fromPlain, type ScannedPage, type ScannedWord } from './scanned-page.ts';
import type { Segment } from './segments.ts';

/** 210 and 250 dpi on Letter. Pages are sized by area, since a photo in a PDF may claim to be a yard wide. */
const PAGE_PIXELS = { quick: 4_200_000, close: 5_900_000 };
const SAMPLE_SEGMENTS = 8;
/** Mean confidences: print that is the right way up scores above the first; noise stays below the second. */
const CLEARLY_UPRIGHT = 75;
const LEGIBLE = 45;
/** The most confidence that a figure gets when its readings disagree. */
const UNSURE = 40;
/** Capitals are about this share of the font size. */
const CAP_HEIGHT = 0.7;

export async function recognisePage(
  engine: OcrEngine,
  file: PagedFile,
  number: number,
  care: Care,
): Promise<ScannedPage> {
  const displayed = file.size(number);
  const pixels = await file.draw(number, Math.sqrt(PAGE_PIXELS[care] / (displayed.width * displayed.height)));
  const readLine = lineReader(engine, care);
  const page = await rightWayUp(readLine, preparePage(pixels));
  const read = await Promise.all(page.segments.map((segment) => readLine(page, segment)));
  const cells = read.flat();
  const illegible = linesOfPrint(page).length > SAMPLE_SEGMENTS && meanConfidence(cells) < LEGIBLE;
  if (!illegible) await checkFigures(engine, page.image, cells, care);

  const scale = pixels.width / displayed.width;
  const usual = quantile(
    cells.map((cell) => cell.segment.capHeight),
    0.5,
  );
  return fromPlain({
    number,
    width: page.image.width / scale,
    height: page.image.height / scale,
    origin: 'ocr',
    illegible,
    care,
    words: read.filter((line) => !isNoise(line)).flatMap((line) => line.flatMap((cell) => wordsOf(cell, usual, scale))),
    placement: page.placement,
    scale,
  });
}

type LineReader = (page: PreparedPage, segment: Segment) => Promise<Cell[]>;

/** Reads each segment once, though those that show which way up the page is are asked for twice. */
function lineReader(engine: OcrEngine, care: Care): LineReader {
  const known = new Map<Segment, Promise<Cell[]>>();
  const read: LineReader = async ({ image, pitch }, segment) => {
    const picture = linePicture(image, segment.box, care === 'quick' ? quickRendering(pitch) : RENDERINGS[0]);
    return cellsOf(segment, placeWords(segment, await engine.readLine(picture)));
  };
  return (page, segment) => {
    const cells = known.get(segment) ?? read(page, segment);
    known.set(segment, cells);
    return cells;
  };
}

async function rightWayUp(readLine: LineReader, page: PreparedPage): Promise<PreparedPage> {
  const asItIs = await legibility(readLine, page);
  if (asItIs >= CLEARLY_UPRIGHT || page.segments.length === 0) return page;
  const turned = page.turnedOver();
  return (await legibility(readLine, turned)) > asItIs ? turned : page;
}

async function legibility(readLine: LineReader, page: PreparedPage): Promise<number> {
  const lines = linesOfPrint(page);
  const every = Math.ceil(lines.length / SAMPLE_SEGMENTS);
  // The longest line is often a row of stars or dashes, which reads badly either way up.
  const sample = lines.filter((_, index) => index % every === every >> 1);
  return meanConfidence((await Promise.all(sample.map((segment) => readLine(page, segment)))).flat());
}

function linesOfPrint({ segments }: PreparedPage): Segment[] {
  return segments.filter(({ box, capHeight }) => widthOf(box) > 5 * capHeight);
}

function meanConfidence(cells: Cell[]): number {
  const width = cells.reduce((sum, cell) => sum + widthOf(cell.ink), 0);
  return cells.reduce((sum, cell) => sum + confidenceOf(cell) * widthOf(cell.ink), 0) / (width || 1);
}

/** A logo, a smudge or the paper's edge: nothing in it reads well, and nothing in it could be a figure. */
function isNoise(line: Cell[]): boolean {
  const isScratch = ({ text }: Cell): boolean => /^[\\/|{}[\]()=~;:.,!?iIlt]{1,2}$/.test(text);
  const isBlur = (cell: Cell): boolean => confidenceOf(cell) < 35 && !/\p{L}{4}|\d{3}/u.test(cell.text);
  const isStroke = line.length === 1 && line.some((cell) => cell.text.length === 1 && confidenceOf(cell) < 70);
  return line.every((cell) => !figureOf(cell) && (isStroke || isScratch(cell) || isBlur(cell)));
}

function figureOf({ text, column, ink, segment }: Cell): ScannedWord['figure'] {
  if (isAmount(text)) return 'amount';
  // A date inside a description is only text.
  return column ?? (isDate(text) && ink[0] - segment.box[0] < segment.capHeight ? 'date' : null);
}

function wordsOf(cell: Cell, usual: number, scale: number): ScannedWord[] {
  const { ink, segment, sure } = cell;
  const figure = figureOf(cell);
  // Measured heights jitter, and lower case measures short. Print of about the usual size gets exactly that size.
  const capHeight = segment.capHeight > 0.65 * usual && segment.capHeight < 1.2 * usual ? usual : segment.capHeight;
  const size = capHeight / CAP_HEIGHT;
  const [top, bottom] = [segment.baseline - 0.8 * size, segment.baseline + 0.2 * size];
  const text = cell.text || (figure ? '?' : '');
  const perCharacter = widthOf(ink) / text.length;
  const parts = [...text.matchAll(/\S+/g)];
  return parts.map(({ 0: part, index }, position) => ({
    text: part,
    box: scaled([ink[0] + index * perCharacter, top, ink[0] + (index + part.length) * perCharacter, bottom], 1 / scale),
    size: size / scale,
    confidence: sure ? confidenceOf(cell) : Math.min(UNSURE, confidenceOf(cell)),
    rivals: rivalsOfPart(cell, position),
    sure: sure || (cell.rivals.length > 0 && parts.length > 1 && rivalsOfPart(cell, position).length === 0),
    figure,
  }));
}

/** The rivals of `Oct 4` are shared out between its two words. */
function rivalsOfPart({ text, rivals }: Cell, position: number): string[] {
  const parts = text.split(' ');
  const rivalParts = rivals.map((rival) => rival.split(' ')).filter((rival) => rival.length === parts.length);
  return rivalParts.map((rival) => rival[position] as string).filter((part) => part !== parts[position]);
}
