import { type Box, unionOfBoxes } from '../../source.ts';
import { blankGray, type Gray, shadeAt, upsideDown } from './gray.ts';
import { type Point, type Slant, toPictureMatrix } from './slant.ts';

/** A page with level lines and upright columns. */
export interface StraightPage {
  image: Gray;
  /** Takes a box of this image to the picture that it was made from. */
  toPicture(box: Box): Box;
}

/** Room for the corners of a turned page, and for the far end of one that recedes. */
const MAX_GROWTH = 1.3;
/** In pixels. */
const STRETCH = 64;

export function straighten(picture: Gray, slant: Slant): StraightPage {
  const [cos, sin] = [Math.abs(Math.cos(slant.angle)), Math.abs(Math.sin(slant.angle))];
  const recession = Math.abs(slant.recedeX * picture.width) + Math.abs(slant.recedeY * picture.height);
  const growth = Math.min(MAX_GROWTH, 1 + 0.6 * recession + Math.abs(slant.lean));
  const width = Math.round((picture.width * cos + picture.height * sin) * growth);
  const height = Math.round((picture.width * sin + picture.height * cos) * growth);
  const [a = 1, b = 0, , c = 0, d = 1, , e = 0, f = 0] = toPictureMatrix(slant);

  function pointInPicture(column: number, row: number): Point {
    const x = column - width / 2;
    const y = row - height / 2;
    const depth = e * x + f * y + 1;
    return [(a * x + b * y) / depth + picture.width / 2, (c * x + d * y) / depth + picture.height / 2];
  }

  const image = blankGray(width, height);
  const { data } = image;
  for (let row = 0, at = 0; row < height; row++) {
    // Over so short a stretch, perspective is a straight line to well within a pixel.
    for (let start = 0; start < width; start += STRETCH) {
      const [x, y] = pointInPicture(start, row);
      const [nextX, nextY] = pointInPicture(start + STRETCH, row);
      const [stepX, stepY] = [(nextX - x) / STRETCH, (nextY - y) / STRETCH];
      const length = Math.min(STRETCH, width - start);
      for (let step = 0; step < length; step++) data[at++] = shadeAt(picture, x + step * stepX, y + step * stepY);
    }
  }

  function toPicture([left, top, right, bottom]: Box): Box {
    const corners = [left, right].flatMap((x) => [top, bottom].map((y) => pointInPicture(x, y)));
    return unionOfBoxes(corners.map(([x, y]): Box => [x, y, x, y]));
  }
  return { image, toPicture };
}

export function turnOver({ image, toPicture }: StraightPage): StraightPage {
  const { width, height } = image;
  return {
    image: upsideDown(image),
    toPicture: ([left, top, right, bottom]) => toPicture([width - right, height - bottom, width - left, height - top]),
  };
}
