import type { ReactNode } from 'react';
import type { ApiBody } from '../../api/client.ts';
import type { Position } from '../../api/types.ts';
import { Checkbox, Field, Input, Options, Select } from '../../ui/fields.tsx';
import { formatMoney, fromPercent } from '../../ui/format.ts';
import { Disclosure } from '../../ui/layout.tsx';
import { useBook } from '../book-context.ts';
import { describePosition } from '../corrections/position-menu.tsx';

export type Terms = ApiBody<'POST', '/api/books/{id}/offers'>;

const FREQUENCIES = ['daily', 'weekly', 'biweekly', 'monthly'] as const;
const NUMBERS = {
  amount: { label: 'Amount', min: 1, max: 1e9 },
  factor: { label: 'Factor rate', min: 1, max: 3 },
  interest: { label: 'Interest, % a year', min: 0, max: 300 },
  months: { label: 'Term, months', min: 0.5, max: 360 },
  fee: { label: 'Fee, %', min: 0, max: 50 },
  commission: { label: 'Commission, %', min: 0, max: 50 },
  otherFees: { label: 'Other fees', min: 0, max: 1e9 },
};
type NumberName = keyof typeof NUMBERS;

/** The terms as they are typed. */
export interface TypedTerms extends Record<NumberName, string> {
  product: 'advance' | 'term_loan';
  frequency: (typeof FREQUENCIES)[number];
  refinanced: string;
  funded: string;
  expires: string;
  program: string;
  /** By position id. Empty for the estimate. */
  payoffs: Record<string, string>;
}

export function startingTerms(asked: number | null | undefined, monthlyRevenue: number | null): TypedTerms {
  return {
    product: 'advance',
    // Or half a month's revenue, to the thousand: only somewhere to start.
    amount: String(asked ?? Math.max(1, Math.round((monthlyRevenue ?? 20_000) / 2000)) * 1000),
    factor: '1.35',
    interest: '24',
    months: '9',
    fee: '0',
    commission: '0',
    otherFees: '0',
    frequency: 'daily',
    refinanced: '',
    funded: '',
    expires: '',
    program: '',
    payoffs: {},
  };
}

export function typingFault(typed: TypedTerms): string | null {
  const unused = typed.product === 'advance' ? 'interest' : 'factor';
  for (const [name, { label, min, max }] of Object.entries(NUMBERS)) {
    const value = Number(typed[name as NumberName]);
    if (name !== unused && !(value >= min && value <= max))
      return `${label} must be from ${min} to ${max.toLocaleString('en-US')}.`;
  }
  return null;
}

/** A correction or a change of policy may have removed a position or a program since it was chosen. */
export function termsFrom(typed: TypedTerms, positions: Position[], programs: string[]): Terms {
  const payoffs = Object.entries(typed.payoffs).filter(([id]) => positions.some((position) => position.id === id));
  return {
    amount: Number(typed.amount),
    ...(typed.product === 'advance'
      ? { factor_rate: Number(typed.factor) }
      : { interest_rate: fromPercent(Number(typed.interest)) }),
    term_months: Number(typed.months),
    frequency: typed.frequency,
    fee_rate: fromPercent(Number(typed.fee)),
    other_fees: Number(typed.otherFees),
    commission_rate: fromPercent(Number(typed.commission)),
    pays_off: payoffs.map(([id]) => id),
    payoff_amounts: Object.fromEntries(payoffs.filter(([, text]) => text).map(([id, text]) => [id, Number(text)])),
    refinanced_charges: payoffs.length > 0 && typed.refinanced ? Number(typed.refinanced) : undefined,
    funding_date: typed.funded || undefined,
    expires_on: typed.expires || undefined,
    program: programs.find((name) => name === typed.program),
  };
}

interface TermsFieldsProps {
  typed: TypedTerms;
  /** Those that can be paid off. */
  positions: Position[];
  programs: string[];
  onChange(change: Partial<TypedTerms>): void;
}

export function TermsFields({ typed, positions, programs, onChange }: TermsFieldsProps): ReactNode {
  const { currency } = useBook();
  const bound = (name: Exclude<keyof TypedTerms, 'payoffs'>) => ({
    value: typed[name],
    onChange: ({ target }: { target: { value: string } }) => onChange({ [name]: target.value }),
  });
  const number = (name: NumberName): ReactNode => (
    <Field key={name} label={NUMBERS[name].label}>
      <Input type="number" step="any" min={NUMBERS[name].min} max={NUMBERS[name].max} {...bound(name)} />
    </Field>
  );
  function setPayoff(id: string, text: string | null): void {
    const { [id]: _earlier, ...others } = typed.payoffs;
    onChange({ payoffs: text === null ? others : { ...others, [id]: text } });
  }
  return (
    <div className="grid grid-cols-2 content-start gap-3">
      <Field label="Kind">
        <Select {...bound('product')}>
          <Options values={['advance', 'term_loan']} />
        </Select>
      </Field>
      {number('amount')}
      {number(typed.product === 'advance' ? 'factor' : 'interest')}
      {number('months')}
      <Field label="Payments">
        <Select {...bound('frequency')}>
          <Options values={FREQUENCIES} />
        </Select>
      </Field>
      {number('fee')}
      {programs.length > 1 && (
        <Field label="Program" className="col-span-2">
          <Select {...bound('program')}>
            {programs.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </Select>
        </Field>
      )}
      {positions.length > 0 && (
        <fieldset className="col-span-2 flex min-w-0 flex-col gap-1.5">
          <legend className="mb-1.5 font-medium">Pays off</legend>
          {positions.map((position) => (
            <div key={position.id} className="flex flex-col gap-1.5">
              <Checkbox
                label={describePosition(position)}
                checked={position.id in typed.payoffs}
                onChange={({ target }) => setPayoff(position.id, target.checked ? '' : null)}
              />
              {position.id in typed.payoffs && (
                <Input
                  type="number"
                  step="0.01"
                  min={0}
                  className="ml-6"
                  aria-label={`Payoff to ${position.lender}`}
                  placeholder={
                    position.estimated_balance === null
                      ? 'From the payoff letter'
                      : `Estimated at ${formatMoney(position.estimated_balance, currency)}`
                  }
                  value={typed.payoffs[position.id]}
                  onChange={({ target }) => setPayoff(position.id, target.value)}
                />
              )}
            </div>
          ))}
        </fieldset>
      )}
      <Disclosure
        className="col-span-2"
        summary={<span className="font-medium">Commission, other fees and dates</span>}
      >
        <div className="mt-3 grid grid-cols-2 gap-3">
          {number('commission')}
          {number('otherFees')}
          {Object.keys(typed.payoffs).length > 0 && (
            <Field
              label="Unpaid charges in the payoffs"
              hint="New York asks for this on a renewal."
              className="col-span-2"
            >
              <Input type="number" step="0.01" min={0} {...bound('refinanced')} />
            </Field>
          )}
          <Field label="Funded on">
            <Input type="date" {...bound('funded')} />
          </Field>
          <Field label="Offer expires after">
            <Input type="date" {...bound('expires')} />
          </Field>
        </div>
      </Disclosure>
    </div>
  );
}
