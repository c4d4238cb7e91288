import { z } from 'zod';
import { inCurrencyUnits } from './currency-units.ts';

/** So many values take a few milliseconds to write. */
const VALUES_IN_A_PIECE = 20_000;
const ITEMS_IN_A_RUN = 250;

/**
 * The JSON of `value`, with its cents as currency units, in pieces that are each quick to make. A Book's data may run
 * to hundreds of megabytes, and is never copied or held whole. `z.unknown()` leaves every number as it is.
 */
export function* jsonPieces(schema: z.ZodType, value: unknown): Generator<string> {
  const inner = unwrapped(schema);
  const isAnything = inner instanceof z.ZodUnknown;
  if (fitsInAPiece(value)) yield JSON.stringify(inCurrencyUnits(schema, value)) ?? 'null';
  else if (Array.isArray(value) && (isAnything || inner instanceof z.ZodArray)) yield* arrayPieces(inner, value);
  else if (isAnything || inner instanceof z.ZodObject) yield* objectPieces(inner, value as object);
  else yield JSON.stringify(inCurrencyUnits(schema, value));
}

export function fitsInAPiece(value: unknown): boolean {
  let room = VALUES_IN_A_PIECE;
  const fits = (each: unknown): boolean => {
    if (typeof each !== 'object' || each === null) return --room > 0;
    return --room > 0 && (Array.isArray(each) ? each : Object.values(each)).every(fits);
  };
  return fits(value);
}

function* arrayPieces(schema: z.ZodType, items: unknown[]): Generator<string> {
  const itemSchema = schema instanceof z.ZodArray ? (schema.element as z.ZodType) : schema;
  for (let start = 0; start < items.length; start += ITEMS_IN_A_RUN) {
    const run = items.slice(start, start + ITEMS_IN_A_RUN);
    yield start === 0 ? '[' : ',';
    if (fitsInAPiece(run)) yield JSON.stringify(inCurrencyUnits(schema, run)).slice(1, -1);
    else {
      for (const [index, item] of run.entries()) {
        if (index > 0) yield ',';
        yield* jsonPieces(itemSchema, item);
      }
    }
  }
  yield ']';
}

function* objectPieces(schema: z.ZodType, object: object): Generator<string> {
  const entries = Object.entries(object).filter(([, value]) => value !== undefined);
  yield '{';
  for (const [index, [key, value]] of entries.entries()) {
    yield `${index > 0 ? ',' : ''}${JSON.stringify(key)}:`;
    yield* jsonPieces((schema instanceof z.ZodObject && schema.shape[key]) || z.unknown(), value);
  }
  yield '}';
}

function unwrapped(schema: z.ZodType): z.ZodType {
  const wraps = schema instanceof z.ZodNullable || schema instanceof z.ZodOptional || schema instanceof z.ZodDefault;
  return wraps ? unwrapped(schema.unwrap() as z.ZodType) : schema;
}
