import type { PDFDocument, PDFFont, PDFPage, RGB } from '@cantoo/pdf-lib';
import { printable } from '../../platform/text.ts';

export const PAGE = { width: 612, height: 792, margin: 36 };

const COLORS = {
  ink: '#17202B',
  muted: '#5B6675',
  navy: '#1F3551',
  good: '#17663A',
  bad: '#B42318',
  rule: '#D9DEE5',
  tint: '#F2F4F7',
  amber: '#FFF1DB',
};
export type Color = keyof typeof COLORS;

export interface TextStyle {
  size?: number;
  bold?: boolean;
  color?: Color;
  align?: 'left' | 'right';
}

type Canvas = typeof import('@napi-rs/canvas');
type Libraries = { pdf: typeof import('@cantoo/pdf-lib'); canvas: Canvas };

const BODY_SIZE = 8;
const PIXELS_A_POINT = 5;
const LONGEST_TEXT = 4000;

/**
 * Draws on one page, measuring from its top. PDF's built-in fonts hold only Western letters, so a line in another
 * script is drawn with the machine's fonts and placed as a picture.
 */
export class Pen {
  readonly #libraries: Libraries;
  readonly #page: PDFPage;
  readonly #fonts: { regular: PDFFont; bold: PDFFont };
  readonly #western: Set<number>;
  readonly #pictures: { png: Uint8Array; x: number; y: number; width: number; height: number }[] = [];
  readonly document: PDFDocument;

  static async open(): Promise<Pen> {
    const [pdf, canvas] = await Promise.all([import('@cantoo/pdf-lib'), import('@napi-rs/canvas')]);
    return new Pen({ pdf, canvas }, await pdf.PDFDocument.create());
  }

  private constructor(libraries: Libraries, document: PDFDocument) {
    const { Helvetica, HelveticaBold } = libraries.pdf.StandardFonts;
    this.#libraries = libraries;
    this.document = document;
    this.#page = document.addPage([PAGE.width, PAGE.height]);
    this.#fonts = { regular: document.embedStandardFont(Helvetica), bold: document.embedStandardFont(HelveticaBold) };
    this.#western = new Set(this.#fonts.regular.getCharacterSet());
  }

  box(x: number, top: number, width: number, height: number, color: Color): void {
    this.#page.drawRectangle({ x, y: PAGE.height - top - height, width, height, color: this.#rgb(color) });
  }

  /** One line within `width`, cut short with an ellipsis if need be. */
  line(text: string, x: number, top: number, width: number, style: TextStyle = {}): void {
    const [fitted] = this.wrap(text, width, 1, style);
    if (!fitted) return;
    const size = style.size ?? BODY_SIZE;
    const left = style.align === 'right' ? x + width - this.#width(fitted, style) : x;
    const y = PAGE.height - top - size;
    if (!this.#isWestern(fitted)) this.#picture(fitted, left, y, style);
    else
      this.#page.drawText(fitted, {
        x: left,
        y,
        size,
        font: this.#font(style),
        color: this.#rgb(style.color ?? 'ink'),
      });
  }

  wrap(text: string, width: number, mostLines: number, style: TextStyle = {}): string[] {
    let rest = [
      ...printable(text.slice(0, LONGEST_TEXT))
        .normalize()
        .replace(/[\s\p{Cc}]+/gu, ' ')
        .trim(),
    ];
    const lines: string[] = [];
    while (rest.length > 0 && lines.length < mostLines) {
      const fits = this.#lengthThatFits(rest, width, style);
      const isCut = fits < rest.length;
      if (isCut && lines.length === mostLines - 1)
        return [
          ...lines,
          `${rest
            .slice(0, Math.max(0, fits - 2))
            .join('')
            .trimEnd()}…`,
        ];
      const space = isCut ? rest.lastIndexOf(' ', fits) : -1;
      lines.push(rest.slice(0, space > 0 ? space : fits).join(''));
      rest = rest.slice(space > 0 ? space + 1 : fits);
    }
    return lines;
  }

  async save(): Promise<Uint8Array> {
    for (const { png, ...place } of this.#pictures) this.#page.drawImage(await this.document.embedPng(png), place);
    return this.document.save();
  }

  #lengthThatFits(characters: string[], width: number, style: TextStyle): number {
    let [low, high] = [1, characters.length];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.#width(characters.slice(0, middle).join(''), style) <= width) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  #width(text: string, style: TextStyle): number {
    const size = style.size ?? BODY_SIZE;
    // Text is drawn without kerning, so its letters are measured one by one.
    if (this.#isWestern(text))
      return [...text].reduce((sum, letter) => sum + this.#font(style).widthOfTextAtSize(letter, size), 0);
    const context = this.#libraries.canvas.createCanvas(1, 1).getContext('2d');
    context.font = this.#systemFont(style, size);
    return context.measureText(text).width;
  }

  #picture(text: string, x: number, baseline: number, style: TextStyle): void {
    const size = style.size ?? BODY_SIZE;
    const [width, height] = [Math.ceil(this.#width(text, style)) + 1, size * 1.5];
    const canvas = this.#libraries.canvas.createCanvas(width * PIXELS_A_POINT, Math.round(height * PIXELS_A_POINT));
    const context = canvas.getContext('2d');
    context.font = this.#systemFont(style, size * PIXELS_A_POINT);
    context.fillStyle = COLORS[style.color ?? 'ink'];
    context.fillText(text, 0, size * 1.1 * PIXELS_A_POINT);
    this.#pictures.push({ png: canvas.toBuffer('image/png'), x, y: baseline - size * 0.4, width, height });
  }

  #systemFont({ bold }: TextStyle, pixels: number): string {
    const wide =
      /^(Arial( Unicode MS)?|Liberation Sans|DejaVu Sans|Noto Sans( (CJK SC|Arabic|Hebrew|Thai|Devanagari|Bengali|Tamil))?|PingFang SC|Microsoft YaHei|WenQuanYi.*|Droid Sans Fallback)$/;
    const families = this.#libraries.canvas.GlobalFonts.families
      .map(({ family }) => family)
      .filter((family) => wide.test(family));
    return `${bold ? 'bold ' : ''}${pixels}px ${[...families.map((family) => `"${family}"`), 'sans-serif'].join(', ')}`;
  }

  #isWestern(text: string): boolean {
    return [...text].every((character) => this.#western.has(character.codePointAt(0) ?? 0));
  }

  #font({ bold }: TextStyle): PDFFont {
    return bold ? this.#fonts.bold : this.#fonts.regular;
  }

  #rgb(color: Color): RGB {
    const channel = (at: number): number => Number.parseInt(COLORS[color].slice(at, at + 2), 16) / 255;
    return this.#libraries.pdf.rgb(channel(1), channel(3), channel(5));
  }
}
