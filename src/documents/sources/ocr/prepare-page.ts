import type { Pixels } from '../pdf/render-page.ts';
import { findBlobs, letterHeight } from './blobs.ts';
import { evenLight, inkThreshold } from './even-light.ts';
import { toGray } from './gray.ts';
import { eraseRules, invertHeadings } from './page-furniture.ts';
import { findSegments, pitchOf, type Segment } from './segments.ts';
import { findSlant } from './slant.ts';
import { type StraightPage, straighten, turnOver } from './straighten.ts';

/** Dark text on white, level, and cut into segments. It may still be upside down: only reading it tells. */
export interface PreparedPage extends StraightPage {
  segments: Segment[];
  pitch: number;
  turnedOver(): PreparedPage;
}

export function preparePage(pixels: Pixels): PreparedPage {
  const picture = evenLight(toGray(pixels));
  const threshold = inkThreshold(picture);
  const page = straighten(picture, findSlant(findBlobs(picture, threshold), picture.width, picture.height));
  const blobs = findBlobs(page.image, threshold);
  const usual = letterHeight(blobs);
  if (usual) {
    invertHeadings(page.image, threshold, blobs, usual);
    eraseRules(page.image, threshold, usual);
  }

  const segmented = (straight: StraightPage): PreparedPage => {
    const segments = usual ? findSegments(findBlobs(straight.image, threshold), usual) : [];
    return { ...straight, segments, pitch: pitchOf(segments), turnedOver: () => segmented(turnOver(straight)) };
  };
  return segmented(page);
}
