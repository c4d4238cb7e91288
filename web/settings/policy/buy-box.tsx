import type { BuyBoxRule } from '@server/underwriting/policy';
import { Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button, IconButton } from '../../ui/button.tsx';
import { Input, Options, Select } from '../../ui/fields.tsx';
import { Form } from '../../ui/form.tsx';
import { Card } from '../../ui/layout.tsx';
import { changePolicy, fromPercent, type PolicyProps, toPercent, WithPolicy } from './with-policy.tsx';

/** A rule while it is edited: a ratio is typed as a percentage. */
type Draft = Omit<BuyBoxRule, 'threshold'> & { key: number; typed: string };

const UNIT_SIGNS = { money: '', count: '', ratio: '%', multiple: '×' };

export default function BuyBoxSettings(): ReactNode {
  return <WithPolicy screen={BuyBox} />;
}

function BuyBox({ policy, vocabulary: { metrics }, readOnly }: PolicyProps): ReactNode {
  const unitOf = (name: string): keyof typeof UNIT_SIGNS =>
    metrics.find(({ metric }) => metric === name)?.unit ?? 'count';
  const labels = Object.fromEntries(metrics.map(({ metric, label }) => [metric, label]));
  const [drafts, setDrafts] = useState<Draft[]>(() =>
    policy.buy_box.map(({ threshold, ...rule }, key) => ({
      ...rule,
      key,
      typed: String(unitOf(rule.metric) === 'ratio' ? toPercent(threshold) : threshold),
    })),
  );
  const edit = (key: number, change: Partial<Draft>): void =>
    setDrafts(drafts.map((draft) => (draft.key === key ? { ...draft, ...change } : draft)));
  const add = (): void =>
    setDrafts([
      ...drafts,
      { key: (drafts.at(-1)?.key ?? 0) + 1, metric: 'average_monthly_revenue', comparison: 'at_least', typed: '' },
    ]);
  const save = (): Promise<void> =>
    changePolicy(() => ({
      buy_box: drafts.map(({ metric, comparison, values, typed }) => ({
        metric,
        values,
        comparison,
        threshold: unitOf(metric) === 'ratio' ? fromPercent(Number(typed)) : Number(typed),
      })),
    }));

  return (
    <Card
      title="Rules that a deal must pass"
      description="A rule whose metric a Book does not show is “not available”, never a pass."
    >
      <Form
        submitLabel="Save"
        readOnly={readOnly}
        onSubmit={save}
        actions={
          <Button icon={Plus} className="mr-auto" onClick={add}>
            Add a rule
          </Button>
        }
      >
        <div className="flex flex-col gap-2">
          {drafts.length === 0 && <p className="text-muted-foreground">There are no rules.</p>}
          {drafts.map(({ key, metric, comparison, typed }) => (
            <div key={key} className="flex flex-wrap items-center gap-2 max-sm:border-b max-sm:pb-2">
              <Select
                aria-label="Metric"
                className="flex-1 basis-64"
                value={metric}
                onChange={({ target }) => edit(key, { metric: target.value as Draft['metric'] })}
              >
                <Options values={Object.keys(labels)} labels={labels} />
              </Select>
              <Select
                aria-label="Comparison"
                value={comparison}
                onChange={({ target }) => edit(key, { comparison: target.value as Draft['comparison'] })}
              >
                <Options values={['at_least', 'at_most']} />
              </Select>
              <Input
                aria-label={`Threshold for ${labels[metric]}`}
                type="number"
                step="any"
                required
                className="w-28"
                value={typed}
                onChange={({ target }) => edit(key, { typed: target.value })}
              />
              <span className="w-3 text-muted-foreground">{UNIT_SIGNS[unitOf(metric)]}</span>
              {!readOnly && (
                <IconButton
                  icon={X}
                  label="Remove this rule"
                  onClick={() => setDrafts(drafts.filter((draft) => draft.key !== key))}
                />
              )}
            </div>
          ))}
        </div>
      </Form>
    </Card>
  );
}
