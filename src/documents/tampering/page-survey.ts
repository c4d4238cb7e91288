import type { Box } from '../facts/source.ts';
import { type Annotation, readAnnotations } from '../sources/pdf/annotations.ts';
import type { Pdf } from '../sources/pdf/open-pdf.ts';
import { type PageGeometry, pageGeometry, transformBox } from '../sources/pdf/page-geometry.ts';
import { findHiddenText, type HiddenText, isMarker } from './hidden-text.ts';
import { type PageObjects, type Patch, readPageObjects, type TextObject } from './page-objects.ts';

/** What has to be learnt of a page while it is loaded. */
export interface PageSurvey {
  /** A picture of a page, with at most a layer of recognised text and a few words on top. */
  scanned: boolean;
  /** Painted text but for markers, from top to bottom. On a scan, only what lies on top of the picture. */
  texts: TextObject[];
  hidden: HiddenText[];
  annotations: Annotation[];
}

/** A page that prints more pieces of text over a picture is using it as its letterhead. */
const MAX_TEXTS_OVER_SCAN = 25;

const surveys = new WeakMap<Pdf, Map<number, PageSurvey>>();

/** Loading a page is the costly part. Call this just after reading its words, and inspection need not load it again. */
export function surveyPage(pdf: Pdf, number: number): PageSurvey {
  const known = surveys.get(pdf) ?? new Map<number, PageSurvey>();
  surveys.set(pdf, known);
  const survey = known.get(number) ?? pdf.withPage(number, (page) => surveyLoadedPage(pdf, page));
  known.set(number, survey);
  return survey;
}

/** The survey of a page that was straightened for reading, with its boxes where the words are. */
export function straightened(survey: PageSurvey, toDisplayed: (box: Box) => Box): PageSurvey {
  const [e, f] = toDisplayed([0, 0, 0, 0]);
  const [across, down] = [toDisplayed([1, 0, 1, 0]), toDisplayed([0, 1, 0, 1])];
  const [a, b, c, d] = [across[0] - e, across[1] - f, down[0] - e, down[1] - f];
  const det = a * d - b * c;
  const inverse = {
    a: d / det,
    b: -b / det,
    c: -c / det,
    d: a / det,
    e: (c * f - d * e) / det,
    f: (b * e - a * f) / det,
  };
  const move = <Item extends { box: Box }>(item: Item): Item => ({ ...item, box: transformBox(inverse, item.box) });
  const { scanned, texts, hidden, annotations } = survey;
  return { scanned, texts: texts.map(move), hidden: hidden.map(move), annotations: annotations.map(move) };
}

function surveyLoadedPage(pdf: Pdf, page: number): PageSurvey {
  const { pdfium } = pdf;
  const geometry = pageGeometry(pdfium, page);
  const objects = readPageObjects(pdfium, page, geometry.toDisplayed);
  const annotations = readAnnotations(pdf, page);
  const scan = scanOf(objects, geometry);
  const texts = objects.texts.filter(({ painted, order }) => painted && order > (scan?.order ?? 0));
  // Some producers draw the letters as outlines, and keep the words in an unpainted layer.
  const layered = texts.length < objects.texts.length / 2;
  return {
    scanned: scan !== null || layered,
    texts: texts.filter((text) => !isMarker(text)).sort((a, b) => a.baseline - b.baseline),
    hidden: scan || layered ? [] : findHiddenText({ pdfium, page, geometry, annotations, ...objects }),
    annotations,
  };
}

function scanOf({ texts, patches }: PageObjects, { width, height }: PageGeometry): Patch | null {
  const picture = patches.find(
    ({ kind, box }) => kind === 'image' && (box[2] - box[0]) * (box[3] - box[1]) > 0.7 * width * height,
  );
  if (!picture) return null;
  const onTop = texts.filter(({ painted, order }) => painted && order > picture.order);
  const under = texts.filter(({ painted, order }) => painted && order < picture.order);
  // A picture over painted text is a watermark or a scan's OCR layer; the pixels will tell.
  return onTop.length <= MAX_TEXTS_OVER_SCAN && under.length === 0 ? picture : null;
}
