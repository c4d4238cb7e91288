import { z } from 'zod';

/** An amount in hundredths of its currency. Schemas mark it so that `inCurrencyUnits` can find it. */
export const centsSchema = z.number().brand<'Cents'>().meta({ format: 'money' });
export type Cents = z.infer<typeof centsSchema>;

export const ZERO = 0 as Cents;

/** A trillion currency units: 90 such amounts still add up exactly in a double. */
export const MAX_CENTS = 1e14;

export function cents(value: number): Cents {
  if (!Number.isSafeInteger(value)) throw new RangeError(`${value} is not a whole number of cents`);
  // Adding zero turns -0 into 0.
  return (value + 0) as Cents;
}

/** Rounds half away from zero, as banks and spreadsheets do. */
export function roundToCents(value: number): Cents {
  return cents(Math.sign(value) * Math.round(Math.abs(value)));
}

export function toCents(units: number): Cents {
  // 1.005 * 100 is 100.49999999999999; fifteen digits restore what was meant.
  return roundToCents(Number((units * 100).toPrecision(15)));
}

export function toUnits(amount: Cents): number {
  return amount / 100;
}

export function add(a: Cents, b: Cents): Cents {
  return cents(a + b);
}

export function subtract(a: Cents, b: Cents): Cents {
  return cents(a - b);
}

export function negate(amount: Cents): Cents {
  return cents(-amount);
}

export function absolute(amount: Cents): Cents {
  return Math.abs(amount) as Cents;
}

export function sumOf<Item>(items: Iterable<Item>, amountOf: (item: Item) => Cents): Cents {
  let total = 0;
  for (const item of items) total += amountOf(item);
  return cents(total);
}

const formats = new Map<string, Intl.NumberFormat>();

/** For messages that people read: `-$1,234.50`. */
export function formatMoney(amount: Cents, currency = 'USD'): string {
  let format = formats.get(currency);
  if (!format) {
    format = new Intl.NumberFormat('en-US', { style: 'currency', currency, minimumFractionDigits: 2 });
    formats.set(currency, format);
  }
  return format.format(toUnits(amount));
}

/** An amount that a caller sends in currency units. */
export const moneyInputSchema = z
  .number()
  .min(-MAX_CENTS / 100)
  .max(MAX_CENTS / 100)
  .transform(toCents);
