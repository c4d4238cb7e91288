import { groupBy } from '../../common/collections.ts';
import type { Box } from '../facts/source.ts';
import { linesOf, phrasesOf } from '../sources/lines.ts';
import type { Annotation } from '../sources/pdf/annotations.ts';
import { type GlyphRun, readGlyphRuns } from '../sources/pdf/glyph-runs.ts';
import type { PageGeometry } from '../sources/pdf/page-geometry.ts';
import type { Pdfium } from '../sources/pdf/pdfium.ts';
import { liesAcross } from './evidence.ts';
import { isNearWhite, type PageObjects, type Patch, type TextObject } from './page-objects.ts';
import { visibilityTest } from './visibility.ts';

export interface HiddenText {
  how: 'patch' | 'picture' | 'annotation' | 'invisible';
  text: string;
  box: Box;
  /** What a person reads in its place. */
  shown: string;
}

export interface LoadedPage extends PageObjects {
  pdfium: Pdfium;
  page: number;
  geometry: PageGeometry;
  annotations: Annotation[];
}

interface Cover {
  box: Box;
  order: number;
  kind: Patch['kind'] | 'annotation';
}

/** Print shops' markers are smaller than this, in points, and shorter than a sentence. */
const MARKER_SIZE = 2.5;
const MARKER_LENGTH = 30;

/** Text that is in the file but cannot be seen. The page's words are loaded only when some object is suspect. */
export function findHiddenText(loaded: LoadedPage): HiddenText[] {
  const { texts, patches, annotations } = loaded;
  const covers: Cover[] = [
    ...patches,
    ...annotations.map(({ box }) => ({ box, order: Infinity, kind: 'annotation' as const })),
  ];
  const worthReading = texts.filter((text) => !isMarker(text));
  const invisible = new Set(worthReading.filter((text) => isInvisible(text, patches)));
  const covered = new Set(worthReading.filter((text) => !invisible.has(text) && coverOf(text.box, text.order, covers)));
  if (invisible.size + covered.size === 0) return [];

  const objects = new Map(texts.map((text) => [text.object, text]));
  const runs = runsOf(loaded).filter(({ style }) => style.turns !== null && objects.has(style.object));
  const shows = covered.size > 0 ? visibilityTest(loaded.pdfium, loaded.page, loaded.geometry, [...covered]) : null;

  function howHidden({ box, style }: GlyphRun): HiddenText['how'] | null {
    const text = objects.get(style.object) as TextObject;
    if (invisible.has(text)) return 'invisible';
    const cover = covered.has(text) && coverOf(box, text.order, covers, (part) => !shows?.(part));
    if (!cover) return null;
    if (cover.kind === 'annotation') return 'annotation';
    // A picture as small as the line that it covers is a picture of other words.
    return cover.kind === 'image' && cover.box[3] - cover.box[1] < 3 * text.size ? 'picture' : 'patch';
  }

  const groups = groupBy(runs, howHidden);
  const seen = [...(groups.get(null) ?? []), ...annotations];
  return [...groups].flatMap(([how, words]) =>
    how === null
      ? []
      : linesOf({ words })
          .flatMap(phrasesOf)
          .map(({ text, box }) => ({ how, text, box, shown: textAcross(box, seen) })),
  );
}

export function isMarker({ size, box }: TextObject): boolean {
  return size < MARKER_SIZE && box[2] - box[0] < MARKER_LENGTH * size;
}

function isInvisible(text: TextObject, patches: Patch[]): boolean {
  if (!text.painted || text.size < MARKER_SIZE) return true;
  return isNearWhite(text.color) && !patches.some(({ kind, box }) => kind !== 'white' && liesAcross(text.box, box));
}

function coverOf(box: Box, order: number, covers: Cover[], hides?: (part: Box) => boolean): Cover | undefined {
  return covers.find(
    (cover) => cover.order > order && liesAcross(box, cover.box) && (hides?.(sharedPart(box, cover.box)) ?? true),
  );
}

function sharedPart(a: Box, b: Box): Box {
  return [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
}

function runsOf({ pdfium, page, geometry }: LoadedPage): GlyphRun[] {
  const textPage = pdfium.raw.FPDFText_LoadPage(page);
  try {
    return readGlyphRuns(pdfium, textPage, geometry.toDisplayed);
  } finally {
    pdfium.raw.FPDFText_ClosePage(textPage);
  }
}

function textAcross(box: Box, seen: { text: string; box: Box }[]): string {
  const across = seen.filter((item) => item.text && liesAcross(box, item.box));
  return across
    .sort((a, b) => a.box[0] - b.box[0])
    .map((item) => item.text)
    .join(' ');
}
