import { blankGray, type Gray, shadeAt, upsideDown } from './gray.ts';
import { type Placement, pointMapper } from './placement.ts';
import type { Slant } from './slant.ts';

/** A page with level lines and upright columns. */
export interface StraightPage {
  image: Gray;
  placement: Placement;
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
  const placement = {
    slant,
    image: { width, height },
    picture: { width: picture.width, height: picture.height },
    isTurnedOver: false,
  };
  const pointInPicture = pointMapper(placement);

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

  return { image, placement };
}

export function turnOver({ image, placement }: StraightPage): StraightPage {
  return { image: upsideDown(image), placement: { ...placement, isTurnedOver: !placement.isTurnedOver } };
}
