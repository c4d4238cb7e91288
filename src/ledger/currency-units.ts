import { z } from 'zod';
import type { Cents } from './money.ts';

/** The shape of a value once it has left the program: every amount is a plain number of currency units. */
export type InUnits<Value> = Value extends Cents
  ? number
  : Value extends string | number | boolean | null | undefined
    ? Value
    : Value extends object
      ? { [Key in keyof Value]: InUnits<Value[Key]> }
      : Value;

type Converter = (value: unknown) => unknown;
type Fields = Record<string, unknown>;

const converters = new WeakMap<z.core.$ZodType, Converter | null>();

/** Copies `value` with its cents as currency units. The schema says where they are; the rest is shared. */
export function inCurrencyUnits<Schema extends z.ZodType>(
  schema: Schema,
  value: z.output<Schema>,
): InUnits<z.output<Schema>> {
  return convert(converterFor(schema), value) as InUnits<z.output<Schema>>;
}

function convert(converter: Converter | null, value: unknown): unknown {
  return converter && value !== null && value !== undefined ? converter(value) : value;
}

function converterFor(schema: z.core.$ZodType): Converter | null {
  if (!converters.has(schema)) converters.set(schema, compile(schema));
  return converters.get(schema) ?? null;
}

function compile(schema: z.core.$ZodType): Converter | null {
  if (schema instanceof z.ZodNumber) return schema.meta()?.format === 'money' ? (value) => Number(value) / 100 : null;
  if (schema instanceof z.ZodNullable || schema instanceof z.ZodOptional || schema instanceof z.ZodDefault) {
    return converterFor(schema.unwrap());
  }
  if (schema instanceof z.ZodPipe) return converterFor(schema.out);
  if (schema instanceof z.ZodObject) return compileObject(schema);
  if (schema instanceof z.ZodUnion) return compileUnion(schema);
  if (schema instanceof z.ZodArray) {
    const item = converterFor(schema.element);
    return item && ((value) => (value as unknown[]).map((entry) => convert(item, entry)));
  }
  if (schema instanceof z.ZodRecord) {
    const item = converterFor(schema.valueType);
    const convertEntry = ([key, entry]: [string, unknown]): [string, unknown] => [key, convert(item, entry)];
    return item && ((value) => Object.fromEntries(Object.entries(value as Fields).map(convertEntry)));
  }
  return null;
}

function compileObject(schema: z.ZodObject): Converter | null {
  const fields = Object.entries(schema.shape)
    .map(([key, field]) => [key, converterFor(field)] as const)
    .filter(([, converter]) => converter !== null);
  if (fields.length === 0) return null;
  return (value) => {
    const copy = { ...(value as Fields) };
    for (const [key, converter] of fields) if (key in copy) copy[key] = convert(converter, copy[key]);
    return copy;
  };
}

function compileUnion(schema: z.ZodUnion): Converter | null {
  if (!schema.options.some(converterFor)) return null;
  return (value) => {
    const option = schema.options.find((candidate) => z.safeParse(candidate, value).success);
    if (!option) throw new TypeError('A value that holds money matches none of its schema’s options');
    return convert(converterFor(option), value);
  };
}
