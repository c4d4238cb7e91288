import type { PricingBounds, Program } from '@server/underwriting/policy';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../api/client.ts';
import { refresh } from '../../api/queries.ts';
import { Button } from '../../ui/button.tsx';
import { StaleNotice, useDraft } from '../../ui/draft.tsx';
import { Field, Input } from '../../ui/fields.tsx';
import { Form } from '../../ui/form.tsx';
import { fromPercent, toPercent } from '../../ui/format.ts';
import { Disclosure } from '../../ui/layout.tsx';
import { type Backtest, BacktestDialog } from './backtest-dialog.tsx';
import { describeRule, type Metrics, RuleRow, ruleFrom, type TypedRule, typedRule } from './rule-row.tsx';

const BOUNDS: Record<keyof PricingBounds, string> = {
  min_amount: 'Least amount',
  max_amount: 'Most amount',
  min_term_months: 'Shortest term, months',
  max_term_months: 'Longest term, months',
  min_buy_rate: 'Lowest buy rate',
  max_factor_rate: 'Highest factor rate',
  min_interest_rate: 'Lowest interest, %',
  max_apr: 'Highest APR, %',
  max_commission_rate: 'Most commission, %',
  max_fee_rate: 'Most fees, %',
};
const BOUND_NAMES = Object.keys(BOUNDS) as (keyof PricingBounds)[];
const isPercent = (bound: keyof PricingBounds): boolean => BOUNDS[bound].endsWith('%');

interface TypedProgram {
  name: string;
  rules: TypedRule[];
  holdback: string;
  pricing: Record<string, string>;
}

function typedProgram({ name, buy_box, max_holdback, pricing }: Program, metrics: Metrics): TypedProgram {
  const shown = (bound: keyof PricingBounds, value = pricing[bound]): string =>
    value === undefined ? '' : String(isPercent(bound) ? toPercent(value) : value);
  return {
    name,
    rules: buy_box.map((rule, key) => typedRule(rule, key, metrics)),
    holdback: String(toPercent(max_holdback)),
    pricing: Object.fromEntries(BOUND_NAMES.map((bound) => [bound, shown(bound)])),
  };
}

/** The rule on holdback, when there is one, is the limit for offers too. */
function holdbackRule({ rules }: TypedProgram): TypedRule | undefined {
  const isLimit = ({ threshold }: TypedRule): boolean => Number(threshold) >= 1 && Number(threshold) <= 100;
  return rules.find((rule) => rule.metric === 'holdback' && rule.comparison === 'at_most' && isLimit(rule));
}

function programFrom(typed: TypedProgram, metrics: Metrics): Program {
  const bounds = BOUND_NAMES.filter((bound) => typed.pricing[bound]).map((bound) => {
    const value = Number(typed.pricing[bound]);
    return [bound, isPercent(bound) ? fromPercent(value) : value];
  });
  return {
    name: typed.name.trim(),
    buy_box: typed.rules.map((rule) => ruleFrom(rule, metrics)),
    max_holdback: fromPercent(Number(holdbackRule(typed)?.threshold ?? typed.holdback)),
    pricing: Object.fromEntries(bounds),
  };
}

function asShown({ name, rules, holdback, pricing }: TypedProgram, metrics: Metrics): object {
  const bounds = BOUND_NAMES.map((bound) => [BOUNDS[bound], pricing[bound]]);
  return { name, rules: rules.map((rule) => describeRule(rule, metrics)), holdback, ...Object.fromEntries(bounds) };
}

interface ProgramFormProps {
  program: Program;
  kind: 'default' | 'other' | 'new';
  metrics: Metrics;
  readOnly: boolean;
  onSave(program: Program): Promise<void>;
}

export function ProgramForm({ program, kind, metrics, readOnly, onSave }: ProgramFormProps): ReactNode {
  const draft = useDraft(`program ${program.name}`, typedProgram(program, metrics));
  const [backtest, setBacktest] = useState<Backtest | null>(null);
  const { name, rules, holdback, pricing } = draft.value;
  const change = (part: Partial<TypedProgram>): void => draft.set((typed) => ({ ...typed, ...part }));
  const blank = { metric: 'average_monthly_revenue', comparison: 'at_least', threshold: '', values: '' } as const;
  const addRule = (): void => change({ rules: [...rules, { ...blank, key: (rules.at(-1)?.key ?? 0) + 1 }] });

  async function save(): Promise<void> {
    if (draft.isStale) throw new Error('Choose between your changes and theirs first.');
    await onSave(programFrom(draft.value, metrics));
    draft.discard();
  }
  async function lookBack(): Promise<void> {
    const body = { program: kind === 'new' ? null : program.name, buy_box: programFrom(draft.value, metrics).buy_box };
    const isSame = kind !== 'new' && JSON.stringify(body.buy_box) === JSON.stringify(program.buy_box);
    // It fails if someone has deleted the program, which the policy then shows.
    const found = isSame
      ? null
      : await api.post('/api/policy/backtest', { body }).finally(() => refresh('/api/policy'));
    if (found?.examined) setBacktest(found);
    else await save();
  }

  const addButton = (
    <Button icon={Plus} className="mr-auto" data-repeats onClick={addRule}>
      Add a rule
    </Button>
  );
  return (
    <Form submitLabel="Save" readOnly={readOnly} onSubmit={lookBack} actions={addButton}>
      {kind !== 'default' && (
        <Field label="Name" className="max-w-xs">
          <Input required maxLength={60} value={name} onChange={({ target }) => change({ name: target.value })} />
        </Field>
      )}
      <div className="flex flex-col gap-2">
        {rules.length === 0 && <p className="text-muted-foreground">There are no rules.</p>}
        {rules.map((rule) => (
          <RuleRow
            key={rule.key}
            rule={rule}
            metrics={metrics}
            onChange={(part) => change({ rules: rules.map((each) => (each === rule ? { ...each, ...part } : each)) })}
            onRemove={readOnly ? undefined : () => change({ rules: rules.filter((each) => each !== rule) })}
          />
        ))}
      </div>
      <Disclosure startsOpen={readOnly} summary={<span className="font-medium">Limits on offers</span>}>
        <div className="mt-3 grid grid-cols-2 gap-3 lg:grid-cols-4">
          {BOUND_NAMES.map((bound) => (
            <Field key={bound} label={BOUNDS[bound]}>
              <Input
                type="number"
                step="any"
                min={0}
                placeholder="No limit"
                value={pricing[bound]}
                onChange={({ target }) => change({ pricing: { ...pricing, [bound]: target.value } })}
              />
            </Field>
          ))}
          <Field
            label="Maximum holdback, %"
            className="col-span-2"
            hint={holdbackRule(draft.value) && 'Set by the rule on holdback.'}
          >
            <Input
              type="number"
              step="any"
              min={1}
              max={100}
              required
              disabled={Boolean(holdbackRule(draft.value))}
              value={holdbackRule(draft.value)?.threshold ?? holdback}
              onChange={({ target }) => change({ holdback: target.value })}
            />
          </Field>
        </div>
      </Disclosure>
      <StaleNotice draft={{ ...draft, seen: asShown(draft.seen, metrics), saved: asShown(draft.saved, metrics) }} />
      {backtest && <BacktestDialog backtest={backtest} onSave={save} onClose={() => setBacktest(null)} />}
    </Form>
  );
}
