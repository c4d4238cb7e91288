import { type Box, unionOfBoxes } from '../../facts/source.ts';
import { type Point, type Slant, toPictureMatrix } from './slant.ts';

interface Size {
  width: number;
  height: number;
}

/** How a straightened image lies in the picture that it was made from. It is plain data, so that it can be stored. */
export interface Placement {
  slant: Slant;
  image: Size;
  picture: Size;
  isTurnedOver: boolean;
}

/** Takes a point of the image, before any turning over, to the picture. */
export function pointMapper({ slant, image, picture }: Placement): (column: number, row: number) => Point {
  const [a = 1, b = 0, , c = 0, d = 1, , e = 0, f = 0] = toPictureMatrix(slant);
  return (column, row) => {
    const x = column - image.width / 2;
    const y = row - image.height / 2;
    const depth = e * x + f * y + 1;
    return [(a * x + b * y) / depth + picture.width / 2, (c * x + d * y) / depth + picture.height / 2];
  };
}

export function boxInPicture(placement: Placement, [left, top, right, bottom]: Box): Box {
  const { image, isTurnedOver } = placement;
  const inPicture = pointMapper(placement);
  const corner = (x: number, y: number): Point =>
    isTurnedOver ? inPicture(image.width - x, image.height - y) : inPicture(x, y);
  const corners = [left, right].flatMap((x) => [top, bottom].map((y) => corner(x, y)));
  return unionOfBoxes(corners.map(([x, y]): Box => [x, y, x, y]));
}

export function scaled(box: Box, factor: number): Box {
  return box.map((edge) => Math.round(edge * factor * 100) / 100) as Box;
}
