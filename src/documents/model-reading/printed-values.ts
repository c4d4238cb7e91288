import type { z } from 'zod';
import type { FieldSource } from '../facts/form-facts.ts';
import { isMoney } from '../facts/form-facts.ts';
import { parseYesOrNo } from '../reports/applications/answers.ts';
import { type FormPage, type FormWord, formLinesOf, type Printed, printedAs } from '../reports/fields/form-page.ts';
import { parseCount, parseEin, parseFormDate, parseText, parseWrittenMoney } from '../reports/fields/values.ts';
import type { CitedValue } from './ask-model.ts';

export interface Verified {
  value: unknown;
  source: FieldSource;
}

const MAX_WORDS = 30;
/** A tax form prints every small number beside its boxes, so finding one proves nothing. */
const LINE_NUMBER = /^[1-9]\d?[a-z]?$/;

/**
 * Keeps the cited values that their pages print. One printed value answers one question, so the model can neither
 * list an account twice nor reuse a line that was already read.
 */
export function citationChecker(
  pages: FormPage[],
  alreadyRead: FieldSource[],
  hasLineNumbers: boolean,
): (schema: z.ZodObject, citations: CitedValue[]) => Map<string, Verified> {
  const taken = [...alreadyRead];
  return (schema, citations) => {
    const verified = new Map<string, Verified>();
    for (const citation of citations) {
      const { field } = citation;
      if (field === 'ssn' || !Object.hasOwn(schema.shape, field) || verified.has(field)) continue;
      const place = placesOf(citation, pages).find(({ source }) => !taken.some((other) => samePlace(source, other)));
      const value =
        place && !(hasLineNumbers && LINE_NUMBER.test(place.text)) ? parseField(schema, field, place.text) : null;
      if (!place || value === null) continue;
      taken.push(place.source);
      verified.set(field, { value, source: place.source });
    }
    return verified;
  };
}

function samePlace(a: FieldSource, b: FieldSource): boolean {
  if (a.page !== b.page || !a.box || !b.box) return false;
  return Math.abs(a.box[2] - b.box[2]) + Math.abs(a.box[3] - b.box[3]) < 4;
}

/** Each place where the page prints exactly these whole words. A part of a number is not that number. */
function placesOf(citation: CitedValue, pages: FormPage[]): Printed[] {
  const page = pages.find(({ number }) => number === citation.page);
  const wanted = comparable(citation.printed);
  if (!page || !wanted) return [];
  const runs = formLinesOf(page).flatMap(({ words }) =>
    words.map((_, start) => runSpelling(wanted, words.slice(start, start + MAX_WORDS))),
  );
  return runs
    .filter((run) => run !== null)
    .map((run) => {
      const { text, box } = printedAs(page, run);
      return { text, box, source: { page: page.number, box: page.toDisplayed?.(box) ?? box, read_by: 'model' } };
    });
}

/** The model only points. The value is parsed from the page's own words, by the rules for its field. */
function parseField(schema: z.ZodObject, key: string, text: string): unknown {
  const field = schema.shape[key] as z.ZodType;
  const value = isMoney(field) ? parseWrittenMoney(text) : parserFor(key)(text);
  return field.safeParse(value).data ?? null;
}

function parserFor(key: string): (text: string) => unknown {
  if (key === 'ein') return parseEin;
  if (key === 'has_open_advances') return parseYesOrNo;
  if (key === 'report_date') return parseFormDate;
  if (key === 'tax_year') return (text) => Number(/\b20\d\d\b/.exec(text)?.[0]);
  if (key === 'ownership_percent') return (text) => Number(/^[\d.]+(?= ?%?$)/.exec(text)?.[0]);
  return key === 'score' || key.endsWith('_count') ? parseCount : parseText;
}

function comparable(text: string): string {
  return text
    .toLowerCase()
    .replace(/[\s$]/g, '')
    .replace(/[.,;:]$/, '');
}

function runSpelling(wanted: string, words: FormWord[]): FormWord[] | null {
  if (!comparable(words[0]?.text ?? '')) return null;
  let spelt = '';
  for (const [index, word] of words.entries()) {
    spelt += word.text;
    if (comparable(spelt) === wanted) return words.slice(0, index + 1);
    if (!wanted.startsWith(comparable(spelt))) return null;
  }
  return null;
}
