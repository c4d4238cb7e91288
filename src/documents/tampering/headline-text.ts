import { groupBy } from '../../common/collections.ts';
import type { Signal, SignalCode } from '../facts/signals.ts';
import type { StatementFacts } from '../facts/statement-facts.ts';
import { linesOf, textOf } from '../sources/lines.ts';
import { liesAcross, overlapWidth, quoted } from './evidence.ts';
import type { SurveyedPage } from './overlays.ts';
import type { TextObject } from './page-objects.ts';

// The holder's name, the summary and the daily balances stand in no table of transactions, so they are held against
// the rest of the statement.

interface Piece {
  page: SurveyedPage;
  drawn: TextObject;
}

type Kind = 'figure' | 'name';

interface Headlines {
  kindOf(piece: Piece): Kind | null;
  pieces: Piece[];
}

const BARE_FIGURE = /^[^\p{L}\d]{0,4}\d[\d,.']*[.,]\d\d[^\p{L}\d]{0,2}$/u;
/** In points. A larger figure is a display, which may well have a font of its own. */
const MAX_BODY_SIZE = 12.5;
/** In lines. */
const NEIGHBOURHOOD = 3;

export function headlineSignals({ holder, rows }: StatementFacts, pages: SurveyedPage[]): Signal[] {
  if (rows.length === 0) return [];
  const name = holder.business?.toLowerCase();
  const kindOf = (piece: Piece): Kind | null => {
    const text = textIn(piece);
    if (BARE_FIGURE.test(text)) return 'figure';
    // Letters that the main font lacks come from another.
    return text.toLowerCase() === name && !/[^\x20-\x7e]/.test(text) ? 'name' : null;
  };
  const piecesOf = (page: SurveyedPage): Piece[] => page.survey.texts.map((drawn) => ({ page, drawn }));
  return [
    ...inFontOfTheirOwn({ kindOf, pieces: pages.flatMap(piecesOf) }, rows.length),
    ...pages.flatMap((page) => drawnLast({ kindOf, pieces: piecesOf(page) })),
  ];
}

/** A bank may give the address or all figures a font of their own, but not the name alone, nor some of the figures. */
function inFontOfTheirOwn({ kindOf, pieces }: Headlines, rowCount: number): Signal[] {
  const families = [...groupBy(pieces, ({ drawn }) => drawn.family).values()].sort((a, b) => b.length - a.length);
  const [usual, ...others] = families;
  if (!usual) return [];
  return others.flatMap((family) => {
    if (!family.every((piece) => kindOf(piece) && piece.drawn.size <= MAX_BODY_SIZE)) return [];
    const outside = family.filter((piece) => !isInRow(piece));
    if (family.length - outside.length > rowCount / 2) return [];
    const isOdd = (piece: Piece): boolean =>
      kindOf(piece) === 'name'
        ? families.length === 2
        : usual.some((other) => isNeighbour(piece, other) && kindOf(other) === 'figure' && !isInRow(other));
    return outside.filter(isOdd).map((piece) => {
      const evidence = `is in ${piece.drawn.family}, not ${usual[0]?.drawn.family}`;
      return signalAt(
        piece,
        kindOf(piece),
        'odd_font',
        'is set in a font used nowhere else in the statement’s text',
        evidence,
      );
    });
  });
}

/** An editor appends what it changed, so the page ends with figures that belong between lines drawn long before. */
function drawnLast({ kindOf, pieces }: Headlines): Signal[] {
  const inOrder = pieces.toSorted((a, b) => a.drawn.order - b.drawn.order);
  const body = inOrder.slice(0, inOrder.findLastIndex((piece) => !kindOf(piece)) + 1);
  const tail = inOrder.slice(body.length).filter((piece) => !isInRow(piece));
  if (tail.length === 0 || !runsDownwards(body)) return [];

  const wasPassedOver = (piece: Piece): boolean => {
    const peerAt = body.findLastIndex(
      (other) => isNeighbour(piece, other) && (kindOf(piece) === 'name' || kindOf(other) === 'figure'),
    );
    // Some producers draw column after column, so that no figure follows its label.
    const followsLabel =
      Math.abs((body[peerAt - 1]?.drawn.baseline ?? 0) - (body[peerAt]?.drawn.baseline ?? Infinity)) < 1;
    if (kindOf(piece) === 'figure' && !followsLabel) return false;
    // Others draw one face after another, each from the top.
    const { baseline, size, face } = piece.drawn;
    const isFurtherDown = ({ drawn }: Piece): boolean =>
      drawn.face === face && drawn.baseline > baseline + NEIGHBOURHOOD * size;
    return peerAt >= 0 && body.slice(peerAt).some(isFurtherDown);
  };
  return tail.filter(wasPassedOver).map((piece) => {
    const finding = 'was added to the page after everything around it';
    return signalAt(piece, kindOf(piece), 'added_out_of_order', finding, 'is drawn after the lines below it');
  });
}

function runsDownwards(pieces: Piece[]): boolean {
  const climbs = pieces.filter(
    ({ drawn }, at) => drawn.baseline < (pieces[at - 1]?.drawn.baseline ?? 0) - 2 * drawn.size,
  );
  return pieces.length >= 15 && climbs.length <= 0.15 * pieces.length;
}

/** Just above or below. */
function isNeighbour({ page, drawn }: Piece, other: Piece): boolean {
  const distance = Math.abs(drawn.baseline - other.drawn.baseline) / (1.5 * drawn.size);
  return (
    page === other.page && distance > 0.5 && distance < NEIGHBOURHOOD && overlapWidth(drawn.box, other.drawn.box) > 2
  );
}

function isInRow({ page, drawn }: Piece): boolean {
  return page.rows?.some((row) => liesAcross(drawn.box, row)) ?? false;
}

/** Only whole words count: some producers draw every letter apart. */
function textIn({ page, drawn: { box, baseline, size } }: Piece): string {
  const lines = linesOf(page.text).filter((line) => baseline > line.box[1] && baseline <= line.box[3]);
  const words = lines.flatMap((line) => line.words).filter((word) => liesAcross(box, word.box));
  return words.every((word) => word.box[0] > box[0] - size && word.box[2] < box[2] + size) ? textOf(words) : '';
}

function signalAt(piece: Piece, kind: Kind | null, code: SignalCode, finding: string, evidence: string): Signal {
  return {
    code,
    severity: 'medium',
    message: `${kind === 'name' ? 'The holder’s name' : 'A balance or total'} ${finding}.`,
    page: piece.page.text.number,
    box: piece.drawn.box,
    evidence: `${quoted(textIn(piece))} ${evidence}.`,
  };
}
