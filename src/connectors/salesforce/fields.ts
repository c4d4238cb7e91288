import { z } from 'zod';
import { AppError } from '../../platform/errors.ts';
import { METRICS, type MetricKind, type MetricValue, metricKindSchema, type Subject } from './metrics.ts';
import type { Mapping } from './settings.ts';

/** A field as `describe` gives it. One that the app's user may not see is simply absent. */
export interface Field {
  name: string;
  label: string;
  type: string;
  length: number;
  scale: number;
  updateable: boolean;
}

const FITS: Record<MetricKind, (field: Field) => boolean> = {
  money: ({ type }) => type === 'currency' || type === 'double',
  count: ({ type }) => type === 'int' || type === 'double',
  // With fewer decimals, a ratio of 0.34 would show as 0.
  ratio: ({ type, scale }) => type === 'percent' || (type === 'double' && scale >= 2),
  text: ({ type }) => type === 'string' || type === 'textarea',
  date: ({ type }) => type === 'date',
  flag: ({ type }) => type === 'boolean',
};
const NEEDS: Record<MetricKind, string> = {
  money: 'a Currency or Number field',
  count: 'a Number field',
  ratio: 'a Percent field, or a Number field with at least two decimals',
  text: 'a Text field',
  date: 'a Date field',
  flag: 'a Checkbox field',
};

export const usableFieldSchema = z.object({ name: z.string(), label: z.string(), takes: z.array(metricKindSchema) });

export function usableFields(fields: Field[]): z.infer<typeof usableFieldSchema>[] {
  return fields
    .filter(({ updateable }) => updateable)
    .map((field) => {
      return {
        name: field.name,
        label: field.label,
        takes: metricKindSchema.options.filter((kind) => FITS[kind](field)),
      };
    })
    .filter(({ takes }) => takes.length > 0)
    .sort((a, b) => a.label.localeCompare(b.label));
}

/** Pairs each metric with its field, or names every fault at once. */
export function checkMapping(mapping: Mapping, described: Field[]): { metric: keyof typeof METRICS; field: Field }[] {
  const faults: string[] = [];
  const taken = new Set<Field>();
  const pairs = mapping.fields.flatMap(({ metric, field: name }) => {
    const { label, kind } = METRICS[metric];
    const field = described.find((each) => each.name.toLowerCase() === name.toLowerCase());
    if (!field) faults.push(`${mapping.object} has no field ${name}, or the app’s user may not see it.`);
    else if (!field.updateable) faults.push(`${name} is read-only for the app’s user.`);
    else if (!FITS[kind](field)) faults.push(`${label} needs ${NEEDS[kind]}, and ${name} is not one.`);
    else if (taken.has(field)) faults.push(`${name} is given more than one metric.`);
    if (field) taken.add(field);
    return field ? [{ metric, field }] : [];
  });
  if (faults.length > 0) throw new AppError('invalid_input', faults.join(' '));
  return pairs;
}

/** By the field's name in lower case. */
export type MappedValues = Record<string, MetricValue>;

export function mappedValues({ fields }: Mapping, subject: Subject): MappedValues {
  return Object.fromEntries(fields.map(({ metric, field }) => [field.toLowerCase(), METRICS[metric].read(subject)]));
}

/** A figure that is no longer known is cleared if we wrote it. What somebody else put in its field is left alone. */
export function fieldValues(
  mapping: Mapping,
  described: Field[],
  subject: Subject,
  wrote: (field: string) => boolean,
): Record<string, MetricValue> {
  const values = checkMapping(mapping, described).flatMap(({ metric, field }) => {
    const { kind, read } = METRICS[metric];
    const value = read(subject);
    if (kind === 'money' && value !== null) assertCurrency(subject.analytics.basis.currency, mapping.currency);
    return value !== null || wrote(field.name.toLowerCase()) ? [[field.name, inFieldsTerms(value, field)]] : [];
  });
  return Object.fromEntries(values);
}

function assertCurrency(ofBook: string, ofFields: string): void {
  if (ofBook === ofFields) return;
  throw new AppError(
    'conflict',
    `This Book is in ${ofBook} and Salesforce’s amounts are in ${ofFields}, so none was sent.`,
  );
}

function inFieldsTerms(value: MetricValue, { type, length }: Field): MetricValue {
  // A Percent field takes 12.5 for 12.5%.
  if (typeof value === 'number' && type === 'percent') return Math.round(value * 10_000) / 100;
  if (typeof value === 'string' && length > 0 && value.length > length) return `${value.slice(0, length - 1)}…`;
  return value;
}
