const DASHED = /(?<![\d-])\d{3}[-–]\d{2}[-–](\d{4})(?![\d-])/g;
const LABELLED = /(\b(?:ssn|ss#|itin|social security(?: number| no\.?)?)[\s:#]*)\d{3}[ .-]?\d{2}[ .-]?(\d{4})(?!\d)/gi;

const NINE_DIGITS = /(?<![\d,.$-])\d(?:[ |]{0,3}\d){8}(?![\d-]|[,.]\d)/g;

/** Hides all but the last four digits of every social security number in running text. */
export function maskSsns(text: string): string {
  return text.replace(DASHED, '***-**-$1').replace(LABELLED, '$1***-**-$2');
}

/** On a form, or under a black box, any nine digits may be one, however they are spaced. */
export function maskPossibleSsns(text: string): string {
  return maskSsns(text).replace(NINE_DIGITS, (digits) => maskedSsn(digits) ?? digits);
}

/** The masked form of a value known to be a social security number, however it is spaced or already masked. */
export function maskedSsn(printed: string): string | null {
  const lastFour = /^[\dXx*•]{5}(\d{4})$/.exec(printed.replace(/[\s.|–-]/g, ''))?.[1];
  return lastFour ? `***-**-${lastFour}` : null;
}

/** Masks every string inside a JSON value, in place. */
export function maskSsnsWithin<Value>(value: Value): Value {
  if (typeof value === 'string') return (value.length < 11 ? value : maskSsns(value)) as Value;
  if (value === null || typeof value !== 'object') return value;
  for (const key in value) {
    const masked = maskSsnsWithin(value[key]);
    if (masked !== value[key]) value[key] = masked;
  }
  return value;
}
