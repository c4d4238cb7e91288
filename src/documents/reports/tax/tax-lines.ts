import type { TaxFields, TaxForm } from '../../facts/form-facts.ts';

type MoneyField = Exclude<keyof TaxFields, 'tax_year' | 'taxpayer_name' | 'business_name' | 'address' | 'ein' | 'ssn'>;

/** A line of a return, known by its wording: the numbers move from year to year. */
export interface TaxLine {
  field: MoneyField;
  label: RegExp;
  /** Its box is inside the page, with more of the form to its right. */
  inner?: true;
  /** Added to the lines before it that have the same field. */
  adds?: true;
}

export interface TaxFormLayout {
  title: RegExp;
  lines: TaxLine[];
  /** Subtractions that the form itself prescribes: the first, less the second, is the third. */
  differences: [MoneyField, MoneyField, MoneyField][];
}

/** OCR drops and adds spaces and marks between a label's words, and garbles the smallest of them. */
function label(...wordings: string[]): RegExp {
  const patterns = wordings.map((wording) =>
    wording.replace(/ (?:of|or|and|to|for) /g, ' [a-z]{2,3} ').replaceAll(' ', '[^a-z0-9]{0,4}'),
  );
  return new RegExp(`\\b(?:${patterns.join('|')})`, 'i');
}

const RECEIPTS: TaxLine[] = [
  { field: 'gross_receipts', label: label('gross receipts or sales', 'gross receipts:'), inner: true },
  { field: 'returns_and_allowances', label: label('returns and allowances'), inner: true },
  { field: 'net_receipts', label: label('balance subtract line', 'c bal(ance)?\\b', 'subtract line [1l]b from line') },
  { field: 'cost_of_goods_sold', label: label('cost of goods sold') },
  { field: 'gross_profit', label: label('gross profit') },
  { field: 'total_income', label: label('total income') },
  { field: 'wages', label: label('salaries and wages') },
  { field: 'rent', label: /\b(?<!gross )Rents?\b(?! and)/ },
  { field: 'interest', label: /\bInterest\W{0,3}see instr|\b1[358] Interest\b/i },
  { field: 'total_deductions', label: label('total deductions') },
];
const OFFICERS: TaxLine = {
  field: 'officer_compensation',
  label: label('compensation of officers', 'officers? compensation'),
};
const DEPRECIATION: TaxLine = { field: 'depreciation', label: /\bDepreciation\b/ };
const ORDINARY_INCOME: TaxLine = { field: 'ordinary_business_income', label: label('ordinary business income') };
const GROSS_PROFIT: TaxFormLayout['differences'] = [
  ['gross_receipts', 'returns_and_allowances', 'net_receipts'],
  ['net_receipts', 'cost_of_goods_sold', 'gross_profit'],
];

/** In the order to try them: a Schedule C names Form 1040, and Form 1120-S has the words of Form 1120. */
export const TAX_FORMS: Record<TaxForm, TaxFormLayout> = {
  '1040 Schedule C': {
    title: label('profit or loss from business', 'sole proprietorship\\)'),
    lines: [
      { field: 'gross_receipts', label: label('gross receipts or sales', 'gross receipts:') },
      { field: 'returns_and_allowances', label: label('returns and allowances') },
      { field: 'net_receipts', label: label('subtract line 2 from line 1\\b') },
      { field: 'cost_of_goods_sold', label: label('cost of goods sold') },
      { field: 'gross_profit', label: label('gross profit') },
      { field: 'gross_income', label: label('gross income') },
      { field: 'depreciation', label: label('depreciation (and|section)', 'depreciation:'), inner: true },
      { field: 'interest', label: label('mortgage paid'), inner: true },
      { field: 'interest', label: /\bb Other\b(?! business)/, inner: true, adds: true },
      { field: 'rent', label: label('vehicles machinery') },
      { field: 'rent', label: label('other business property'), adds: true },
      { field: 'wages', label: label('wages (less|employment)') },
      { field: 'total_expenses', label: label('total expenses') },
      { field: 'net_profit', label: label('net profit or loss', 'net profit:') },
    ],
    differences: GROSS_PROFIT,
  },
  '1120-S': {
    title: label('tax return for an s corporation'),
    lines: [...RECEIPTS, OFFICERS, DEPRECIATION, ORDINARY_INCOME],
    differences: [...GROSS_PROFIT, ['total_income', 'total_deductions', 'ordinary_business_income']],
  },
  '1120': {
    title: label('corporation income tax return'),
    lines: [
      ...RECEIPTS,
      OFFICERS,
      DEPRECIATION,
      { field: 'net_profit', label: label('taxable income before net operating') },
      { field: 'taxable_income', label: label('taxable income subtract line', 'taxable income:') },
      { field: 'total_tax', label: label('total tax\\b') },
    ],
    differences: [...GROSS_PROFIT, ['total_income', 'total_deductions', 'net_profit']],
  },
  '1065': {
    title: label('return of partnership income'),
    lines: [
      ...RECEIPTS,
      { field: 'officer_compensation', label: label('guaranteed payments') },
      { field: 'depreciation', label: label('less depreciation reported', 'depreciation:') },
      ORDINARY_INCOME,
    ],
    differences: [...GROSS_PROFIT, ['total_income', 'total_deductions', 'ordinary_business_income']],
  },
  '1040': {
    title: label('individual income tax return', 'tax return for seniors', 'tax return transcript'),
    lines: [
      { field: 'wages', label: label('wages salaries tips', 'total amount from form s w 2') },
      { field: 'wages', label: label('add lines [1l]a through [1l]h') },
      { field: 'business_income', label: label('business income or loss') },
      { field: 'total_income', label: label('total income') },
      { field: 'adjusted_gross_income', label: label('adjusted gross income') },
      { field: 'taxable_income', label: label('taxable income') },
      { field: 'total_tax', label: label('your total tax', 'total tax( add|:| liability)') },
    ],
    differences: [],
  },
};
