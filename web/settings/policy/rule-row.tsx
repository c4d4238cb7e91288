import type { BuyBoxRule } from '@server/underwriting/policy';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../../ui/button.tsx';
import { Checkbox, Input, Options, Select } from '../../ui/fields.tsx';
import { fromPercent, labelOf, toPercent } from '../../ui/format.ts';
import { Disclosure } from '../../ui/layout.tsx';
import type { PolicyProps } from './with-policy.tsx';

export type Metrics = PolicyProps['vocabulary']['metrics'];

/** A rule while it is edited: a ratio is typed as a percentage, and a list with commas. */
export interface TypedRule extends Pick<BuyBoxRule, 'metric' | 'comparison'> {
  key: number;
  threshold: string;
  values: string;
}

const UNIT_SIGNS = { money: '', count: '', ratio: '%', multiple: '×' };
const AMONG = { at_least: 'One of', at_most: 'None of' };
const MATCHES = { at_least: '1', at_most: '0' };

const definitionOf = (name: string, metrics: Metrics) =>
  metrics.find(({ metric }) => metric === name) as Metrics[number];
const listOf = (typed: string): string[] => typed.split(',').flatMap((value) => value.trim() || []);

export function typedRule(
  { metric, comparison, threshold, values = [] }: BuyBoxRule,
  key: number,
  metrics: Metrics,
): TypedRule {
  const shown = definitionOf(metric, metrics).unit === 'ratio' ? toPercent(threshold) : threshold;
  return { key, metric, comparison, threshold: String(shown), values: values.join(', ') };
}

export function ruleFrom({ metric, comparison, threshold, values }: TypedRule, metrics: Metrics): BuyBoxRule {
  const definition = definitionOf(metric, metrics);
  return {
    metric,
    comparison,
    threshold: definition.unit === 'ratio' ? fromPercent(Number(threshold)) : Number(threshold),
    ...(definition.values && { values: listOf(metric === 'state' ? values.toUpperCase() : values) }),
  };
}

export function describeRule({ metric, comparison, threshold, values }: TypedRule, metrics: Metrics): string {
  const { label, unit, values: choices } = definitionOf(metric, metrics);
  const demand = choices ? `${AMONG[comparison]} ${values}` : `${labelOf(comparison)} ${threshold}${UNIT_SIGNS[unit]}`;
  return `${label} (${demand})`;
}

interface RuleRowProps {
  rule: TypedRule;
  metrics: Metrics;
  onChange(change: Partial<TypedRule>): void;
  onRemove?(): void;
}

export function RuleRow({ rule, metrics, onChange, onRemove }: RuleRowProps): ReactNode {
  const { label, unit, values: choices } = definitionOf(rule.metric, metrics);
  const labels = Object.fromEntries(metrics.map((each) => [each.metric, each.label]));
  function changeMetric(metric: TypedRule['metric']): void {
    const isListed = definitionOf(metric, metrics).values !== undefined;
    onChange(isListed ? { metric, comparison: 'at_most', threshold: '0', values: '' } : { metric });
  }
  const isTyped = rule.metric === 'state' || choices?.length === 0;
  return (
    <div className="flex flex-wrap items-start gap-2 max-sm:border-b max-sm:pb-2">
      <Select
        aria-label="Metric"
        className="flex-1 basis-52"
        value={rule.metric}
        onChange={({ target }) => changeMetric(target.value as TypedRule['metric'])}
      >
        <Options values={Object.keys(labels)} labels={labels} />
      </Select>
      <Select
        aria-label="Comparison"
        className="w-26"
        value={rule.comparison}
        onChange={({ target }) => {
          const comparison = target.value as TypedRule['comparison'];
          onChange(choices ? { comparison, threshold: MATCHES[comparison] } : { comparison });
        }}
      >
        <Options
          values={['at_least', 'at_most']}
          labels={choices && rule.threshold === MATCHES[rule.comparison] ? AMONG : undefined}
        />
      </Select>
      <div className="flex w-56 items-center gap-2">
        {!choices && (
          <>
            <Input
              aria-label={`Threshold for ${label}`}
              type="number"
              step="any"
              required
              className="w-28"
              value={rule.threshold}
              onChange={({ target }) => onChange({ threshold: target.value })}
            />
            <span className="text-muted-foreground">{UNIT_SIGNS[unit]}</span>
          </>
        )}
        {choices && rule.threshold !== MATCHES[rule.comparison] && (
          <span className="shrink-0">{rule.threshold} of</span>
        )}
        {choices && isTyped && (
          <Input
            aria-label={`Values for ${label}`}
            required
            className="flex-1"
            placeholder={rule.metric === 'state' ? 'NY, NJ' : 'trucking, law firms'}
            value={rule.values}
            onChange={({ target }) => onChange({ values: target.value })}
          />
        )}
        {choices && !isTyped && (
          <Choices
            choices={choices}
            chosen={listOf(rule.values)}
            onChange={(chosen) => onChange({ values: chosen.join(', ') })}
          />
        )}
      </div>
      {onRemove && <IconButton icon={X} label="Remove this rule" onClick={onRemove} />}
    </div>
  );
}

function Choices({
  choices,
  chosen,
  onChange,
}: {
  choices: string[];
  chosen: string[];
  onChange(chosen: string[]): void;
}): ReactNode {
  return (
    <Disclosure className="min-w-0 flex-1 pt-1.5" summary={chosen.map(labelOf).join(', ') || 'Choose'}>
      <div className="mt-2 flex flex-col gap-1.5">
        {choices.map((choice) => (
          <Checkbox
            key={choice}
            label={labelOf(choice)}
            checked={chosen.includes(choice)}
            onChange={({ target }) =>
              onChange(target.checked ? [...chosen, choice] : chosen.filter((other) => other !== choice))
            }
          />
        ))}
      </div>
    </Disclosure>
  );
}
