import { degrees, PDFDocument, rgb, StandardFonts } from '@cantoo/pdf-lib';
import type { PageText, Word } from '../../../src/documents/sources/page-text.ts';
import type { Random } from './random.ts';

export type Face = 'Helvetica' | 'Courier' | 'TimesRoman';

export interface Run {
  text: string;
  x: number;
  baseline: number;
  size: number;
}

const measuring = await PDFDocument.create();
const widths = new Map<string, number>();
const fonts = {
  Helvetica: measuring.embedStandardFont(StandardFonts.Helvetica),
  Courier: measuring.embedStandardFont(StandardFonts.Courier),
  TimesRoman: measuring.embedStandardFont(StandardFonts.TimesRoman),
};

/** Pages of positioned text, which become either a real PDF or, much faster, the words that one would give. */
export class Paper {
  readonly pages: Run[][] = [];
  readonly face: Face;
  readonly size: number;

  constructor(face: Face, size: number) {
    this.face = face;
    this.size = size;
  }

  width(text: string, size = this.size): number {
    let total = 0;
    for (const character of text) {
      const key = this.face + character;
      if (!widths.has(key)) widths.set(key, fonts[this.face].widthOfTextAtSize(character, 1));
      total += widths.get(key) ?? 0;
    }
    return total * size;
  }

  write(
    text: string,
    x: number,
    baseline: number,
    align: 'left' | 'right' | 'center' = 'left',
    size = this.size,
  ): void {
    const shift = { left: 0, center: 0.5, right: 1 }[align] * this.width(text, size);
    if (text) this.pages.at(-1)?.push({ text, x: x - shift, baseline, size });
  }

  /** With `jitter`, boxes wobble as those from OCR do. */
  toPages(jitter?: Random): PageText[] {
    return this.pages.map((runs, index) => ({
      number: index + 1,
      width: 612,
      height: 792,
      origin: jitter ? 'ocr' : 'text',
      words: runs.flatMap((run) => this.wordsOf(run, jitter)),
    }));
  }

  private wordsOf({ text, x, baseline, size }: Run, jitter?: Random): Word[] {
    const wobble = (): number => (jitter ? (jitter.next() - 0.5) * 0.16 * size : 0);
    return [...text.matchAll(/\S+/g)].map((match) => {
      const left = x + this.width(text.slice(0, match.index), size);
      const right = left + this.width(match[0], size);
      const box: Word['box'] = [
        left + wobble(),
        baseline - 0.8 * size + wobble(),
        right + wobble(),
        baseline + 0.2 * size + wobble(),
      ];
      return { text: match[0], box, size, ...(jitter ? { confidence: 90 } : {}) };
    });
  }

  /** With `disguise`, text is stored out of order, among a watermark and hidden markers. */
  async toPdf(disguise?: Random): Promise<Uint8Array> {
    const document = await PDFDocument.create();
    const font = document.embedStandardFont(StandardFonts[this.face]);
    for (const runs of this.pages) {
      const page = document.addPage([612, 792]);
      page.setFont(font);
      if (disguise)
        page.drawText('COPY 12/31 100.00', {
          x: 120,
          y: 200,
          size: 54,
          rotate: degrees(40),
          color: rgb(0.9, 0.9, 0.9),
        });
      for (const { text, x, baseline, size } of disguise ? disguise.shuffled(runs) : runs) {
        page.drawText(text, { x, y: 792 - baseline, size });
        if (disguise?.chance(0.02))
          page.drawText('*start*deposits 9.99', { x, y: 792 - baseline, size: 1, color: rgb(1, 1, 1) });
      }
    }
    return document.save();
  }
}

/** Pages typed in a fixed-width font, as the text of a test shows them. A line of `~~~` starts a new page. */
export function typedPages(text: string): PageText[] {
  return text.split(/^ *~~~$/m).map((page, index) => ({
    number: index + 1,
    width: 612,
    height: 792,
    origin: 'text',
    words: page.split('\n').flatMap((line, row) =>
      [...line.matchAll(/\S+/g)].map((match): Word => {
        const left = 20 + match.index * 4.8;
        return { text: match[0], size: 8, box: [left, 30 + row * 11, left + match[0].length * 4.8, 38 + row * 11] };
      }),
    ),
  }));
}
