import { groupBy } from '../../../common/collections.ts';
import { formatMoney, subtract, sumOf, ZERO } from '../../../ledger/money.ts';
import { blankFields, type TaxForm, type TaxReturnFacts, taxFieldsSchema } from '../../facts/form-facts.ts';
import { unionOfBoxes } from '../../facts/source.ts';
import { type FormPage, formLinesOf } from '../fields/form-page.ts';
import { respelt } from '../fields/respell.ts';
import { parseFormMoney, scanDoubts } from '../fields/values.ts';
import { amountFinder } from './tax-amounts.ts';
import { readTaxIdentity } from './tax-identity.ts';
import { TAX_FORMS, type TaxLine } from './tax-lines.ts';

const FORMS = Object.keys(TAX_FORMS) as TaxForm[];
const TITLE_LINES = 10;
/** For a scan whose title is unreadable: wordings that only one form has. */
const TELLTALES: [TaxForm, RegExp][] = [
  ['1040 Schedule C', /name of proprietor|materially participate/i],
  ['1120-S', /S election effective|excess net passive income/i],
  ['1065', /guaranteed payments to partners/i],
  ['1120', /taxable income before net operating loss deduction and/i],
  ['1040', /presidential election campaign/i],
];
const CITES_A_RETURN =
  /extension of time|e-file (?:signature )?authorization|amended U\.?S|payment voucher|Schedule K-1 \(Form|\bcomparison\b|\btax summary\b|filing instructions|\bDear\b/i;
/** Forms may round each line to the dollar. */
const ROUNDING = 200;

/** Each return among these pages. Schedules that repeat a label, such as Schedule K, are left alone. */
export function readTaxReturns(pages: FormPage[]): TaxReturnFacts[] {
  const starts = pages.flatMap((page, index) => {
    const form = formStartingOn(page);
    return form ? [{ form, index }] : [];
  });
  const returns = starts.map(({ form, index }, nth) => readReturn(form, pages.slice(index, starts[nth + 1]?.index)));
  // Preparers include the same return twice: the client's copy and the one to file.
  const keys = returns.map(({ form, fields }) => JSON.stringify([form, fields]));
  return returns.filter((_, index) => keys.indexOf(keys[index] ?? '') === index);
}

function formStartingOn(page: FormPage): TaxForm | null {
  const lines = formLinesOf({ ...page, words: page.words.map(respelt) }).map(({ text }) => text);
  const [top, text] = [lines.slice(0, TITLE_LINES).join(' '), lines.join(' ')];
  if (CITES_A_RETURN.test(top)) return null;
  const titled = FORMS.find((form) => TAX_FORMS[form].title.test(top));
  const form = titled ?? TELLTALES.find(([, wording]) => wording.test(text))?.[0];
  if (!form) return null;
  const labels = TAX_FORMS[form].lines.filter(({ label }) => label.test(text)).length;
  if (comparesYears(lines.filter((line) => TAX_FORMS[form].lines.some(({ label }) => label.test(line))))) return null;
  if (form !== '1040') return labels >= (titled ? 3 : 8) ? form : null;
  // States give their returns the same title. In 2018, the first page of the federal one held no amounts.
  const isFederal = /\bU\.? ?S\b|transcript|internal revenue|\bIRS\b/i.test(top);
  return isFederal && (labels >= 3 || /first name and/i.test(text)) ? form : null;
}

/** Tax software puts a return's title and labels on a worksheet with a column for each year. */
function comparesYears(labelled: string[]): boolean {
  const withColumns = labelled.filter((line) => /\d,\d{3}\W* +\W?[\d,]*\d,\d{3}\W*( [\d\W]+)?$/.test(line));
  return withColumns.length > labelled.length / 2;
}

function readReturn(form: TaxForm, pages: FormPage[]): TaxReturnFacts {
  const facts: TaxReturnFacts = { form, fields: blankFields(taxFieldsSchema), pages: [], sources: {}, doubts: [] };
  for (const [index, page] of pages.entries()) {
    const lines = linesOn(form, page, index);
    if (lines.length === 0) continue;
    facts.pages.push(page.number);
    if (index === 0) readTaxIdentity(form, page, facts);
    readAmounts(page, lines, facts);
  }
  facts.doubts = doubtsAbout(facts);
  return facts;
}

function linesOn(form: TaxForm, page: FormPage, index: number): TaxLine[] {
  const { lines } = TAX_FORMS[form];
  if (index === 0) return lines;
  const top = formLinesOf(page)
    .slice(0, 4)
    .map(({ text }) => text)
    .join(' ');
  if (form !== '1040') return [];
  if (/schedule 1\b|additional income and/i.test(top)) return lines.filter(({ field }) => field === 'business_income');
  return index === 1 && !/\bOMB\b|\bSCHEDULE\b/.test(top) ? lines : [];
}

function readAmounts(page: FormPage, lines: TaxLine[], { fields, sources }: TaxReturnFacts): void {
  const findAmount = amountFinder(page);
  for (const [field, ofField] of groupBy(lines, (line) => line.field)) {
    if (fields[field] !== null) continue;
    const readings = ofField.map(findAmount);
    const found = readings.filter((reading) => typeof reading !== 'string');
    const isSum = ofField.some((line) => line.adds);
    const parts = isSum ? found : found.slice(0, 1);
    // Half of a sum is a wrong figure.
    if (!parts[0] || (isSum && readings.includes('not found'))) continue;
    fields[field] = sumOf(parts, ({ text }) => parseFormMoney(text) ?? ZERO);
    sources[field] = {
      ...(parts.find(({ source }) => source.unsure) ?? parts[0]).source,
      box: unionOfBoxes(parts.map(({ box }) => box)),
    };
  }
}

function doubtsAbout({ form, fields, sources }: TaxReturnFacts): string[] {
  const { lines, differences } = TAX_FORMS[form];
  if (lines.every(({ field }) => fields[field] === null)) return ['No amounts were found on this form.'];
  const doubts = differences.flatMap(([from, less, result]) => {
    const [start, end] = [fields[from], fields[result]];
    if (start === null || end === null) return [];
    const expected = subtract(start, fields[less] ?? ZERO);
    if (Math.abs(expected - end) <= ROUNDING) return [];
    const [a, b, c] = [from, less, result].map((field) => field.replaceAll('_', ' '));
    return [`The ${a} less the ${b} come to ${formatMoney(expected)}, but the ${c} line says ${formatMoney(end)}.`];
  });
  return [...doubts, ...scanDoubts({ sources })];
}
