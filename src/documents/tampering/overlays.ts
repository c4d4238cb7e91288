import type { Severity, Signal } from '../facts/signals.ts';
import type { Box } from '../facts/source.ts';
import { linesOf, phrasesOf } from '../sources/lines.ts';
import type { PageText, Word } from '../sources/page-text.ts';
import { maskPossibleSsns } from '../values/ssn.ts';
import { holdsAmount, liesAcross, quoted } from './evidence.ts';
import type { HiddenText } from './hidden-text.ts';
import type { PageSurvey } from './page-survey.ts';

export interface SurveyedPage {
  text: PageText;
  survey: PageSurvey;
  /** The boxes of the transactions on it; null when it is not part of a statement. */
  rows: Box[] | null;
}

const ADDRESSED_TO_A_MODEL =
  /\b(ignore|disregard)\b.{0,40}\b(instructions?|prompts?)\b|\b(AI|LLM|language model)\b.{0,60}\b(approve|report|must|should)\b/i;

const COVERS = { patch: 'a box', picture: 'a picture', annotation: 'an annotation' };

/** Text that was covered, hidden or typed over. */
export function overlaySignals(page: SurveyedPage): Signal[] {
  const { hidden, scanned } = page.survey;
  if (scanned) return [...typedOverScan(page), ...typedInAnnotations(page)];
  const changed = hidden.filter(({ text, shown }) => lettersOf(text).length > 1 && !repeats(shown, text));
  return [...changed.flatMap((entry) => hiddenTextSignal(entry, page) ?? []), ...typedInAnnotations(page)];
}

/** Whoever retouches a page in a picture editor puts it back as a picture. */
export function pastedPageSignals(pages: SurveyedPage[]): Signal[] {
  const listing = pages.filter(({ rows }) => rows?.length);
  const pictures = listing.filter(({ survey }) => survey.scanned);
  if (pictures.length > pages.filter((page) => !isScan(page)).length / 2 || listing.every(isScan)) return [];
  return pictures.map(({ text }) => ({
    code: 'pasted_page',
    severity: 'medium',
    message: 'A page of transactions is a picture, while the statement’s others are text.',
    page: text.number,
    box: null,
    evidence: `Page ${text.number} is a picture; page ${listing.find((page) => !isScan(page))?.text.number} is text.`,
  }));
}

export function isScan({ text, survey }: SurveyedPage): boolean {
  return text.origin === 'ocr' || survey.scanned;
}

/** A scan with its recognised text under the picture hides every word, and replaces none. */
export function hidesMostOfItsText({ hidden, texts }: PageSurvey): boolean {
  const unreplaced = hidden.filter(({ shown }) => !shown);
  const isHidden = ({ box }: { box: Box }): boolean => unreplaced.some((entry) => liesAcross(box, entry.box));
  return unreplaced.length > 5 && texts.filter(isHidden).length > 0.8 * texts.length;
}

function hiddenTextSignal(hidden: HiddenText, page: SurveyedPage): Signal | null {
  const { how, text, box, shown } = hidden;
  const severity = severityOf(hidden, page);
  if (!severity) return null;
  const evidence = `The hidden text says ${quoted(maskPossibleSsns(text))}${shown ? `; the page shows ${quoted(shown)}` : ''}.`;
  const found = { severity, page: page.text.number, box, evidence };
  if (how === 'invisible')
    return { code: 'invisible_text', message: 'The page holds text that cannot be seen.', ...found };
  const message = `Text was covered with ${COVERS[how]}${shown ? ', and other text put in its place' : ''}.`;
  return { code: how === 'annotation' ? 'annotation_over_text' : 'covered_text', message, ...found };
}

function severityOf({ how, text, box, shown }: HiddenText, { rows }: SurveyedPage): Severity | null {
  const isFigure = holdsAmount(text) || (rows === null && /^\W*\d{1,3}(,\d{3})+\W*$/.test(text));
  const inRow = rows?.some((row) => liesAcross(box, row)) ?? false;
  if (how === 'invisible') {
    if (ADDRESSED_TO_A_MODEL.test(text)) return 'medium';
    if (isFigure) return holdsAmount(shown) ? 'high' : 'medium';
    // Banks hide markers and labels for screen readers all over a page, but not under a row's own words.
    return inRow && shown && !/^\W*(start|end)\b/i.test(text) ? 'medium' : null;
  }
  if (shown) return isFigure || inRow ? 'high' : rows ? 'medium' : 'low';
  if (how === 'picture' && rows && /\p{L}{4}/u.test(text)) return 'medium';
  // Honest applicants black out account numbers.
  return isFigure || (inRow && /\p{L}{4}/u.test(text) && !/\d{4}/.test(text)) ? 'medium' : 'low';
}

/** A bank prints its figures on the page. One that floats above it was added by somebody else. */
function typedInAnnotations({ text, survey, rows }: SurveyedPage): Signal[] {
  if (!rows) return [];
  const reported = (box: Box): boolean => survey.hidden.some((entry) => liesAcross(entry.box, box));
  return survey.annotations.flatMap(({ text: typed, box }): Signal[] => {
    const words = text.words.filter((word) => liesAcross(word.box, box));
    const under = words.map((word) => word.text);
    const bareFigure = holdsAmount(typed) && !/\p{L}{3}/u.test(typed);
    const inRow = rows.some((row) => liesAcross(row, box) || liesAcross(box, row));
    const overFigure = holdsAmount(typed) && holdsAmount(under.join(' '));
    // A reader's note may stray over a word; a replacement starts where the word does.
    const replaces = words.some(
      (word) => survey.scanned || (Math.abs(word.box[0] - box[0]) < 5 && opensPhrase(word, text)),
    );
    const rewords = !survey.scanned && /\p{L}{3}/u.test(under.join('')) && !repeats(typed, under.join(' '));
    const overWords = (inRow || rewords) && replaces && box[3] - box[1] < 30;
    if (!typed || reported(box) || !(overFigure || overWords || (inRow && bareFigure))) return [];
    const beneath = under.length > 0 && !survey.scanned ? `; under it the page says ${quoted(under.join(' '))}` : '';
    return [
      {
        code: 'annotation_over_text',
        severity: overFigure && !survey.scanned ? 'high' : 'medium',
        message: 'Text was typed over the statement in an annotation.',
        page: text.number,
        box,
        evidence: `The annotation says ${quoted(typed)}${beneath}.`,
      },
    ];
  });
}

function opensPhrase(word: Word, page: PageText): boolean {
  return linesOf(page).some(
    (line) => line.words.includes(word) && phrasesOf(line).some(({ words }) => words[0] === word),
  );
}

function typedOverScan({ text, survey, rows }: SurveyedPage): Signal[] {
  // With few words besides, the picture is a letterhead and the words are the bank's own.
  const isPictureOfText = text.origin === 'ocr' || text.words.length > 8 * survey.texts.length;
  if (!rows || !isPictureOfText) return [];
  const typed = survey.texts.filter(({ box, size }) => size < 16 && rows.some((row) => liesAcross(box, row)));
  return typed.flatMap(({ box }): Signal[] => {
    const words = text.words.filter((word) => liesAcross(box, word.box)).map((word) => word.text);
    if (box[3] - box[1] > 20 || !holdsAmount(words.join(' '))) return [];
    const evidence = `${quoted(words.join(' '))} is text, while the rest of the page is a picture.`;
    const message = 'An amount was typed on top of a scanned page.';
    return [{ code: 'typed_over_scan', severity: 'medium', message, page: text.number, box, evidence }];
  });
}

function lettersOf(text: string): string {
  return text.replace(/[^\p{L}\p{N}]/gu, '');
}

/** Producers draw a word twice, for a shadow or for screen readers. An amount must be the same to the digit. */
function repeats(shown: string, hidden: string): boolean {
  if (!holdsAmount(hidden)) return lettersOf(shown).includes(lettersOf(hidden));
  const shownWords = new Set(shown.split(' ').map(lettersOf));
  return hidden.split(' ').every((word) => shownWords.has(lettersOf(word)) || lettersOf(word) === '');
}
