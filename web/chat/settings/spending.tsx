import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { api } from '../../api/client.ts';
import { refresh, useApi } from '../../api/queries.ts';
import { Field, Input } from '../../ui/fields.tsx';
import { Form, type FormValues } from '../../ui/form.tsx';
import { formatMoney, formatNumber, labelOf } from '../../ui/format.ts';
import { Card, Table } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/states.tsx';

export function Spending(): ReactNode {
  async function save({ number, seen }: FormValues): Promise<void> {
    const body = { monthly_dollars: number('dollars'), monthly_tokens: number('tokens') };
    await api.put('/api/settings/spending', { body, seen });
    await refresh('/api/settings/spending');
    toast('Caps saved');
  }
  return (
    <Card
      flush
      title="Spending this month"
      description="At a cap, calls to models are refused until the next month, in UTC."
    >
      <Usage />
      <div className="p-4">
        <Loaded query={useApi('/api/settings/spending')}>
          {({ monthly_dollars, monthly_tokens }) => (
            <Form
              submitLabel="Save caps"
              draft="spending"
              saved={{ monthly_dollars, monthly_tokens }}
              variant="secondary"
              onSubmit={save}
            >
              <div className="grid gap-4 sm:grid-cols-2">
                <Field label="Monthly cap in dollars" hint="A model without prices is refused while this is set.">
                  <Input
                    name="dollars"
                    type="number"
                    min={0}
                    step="0.01"
                    placeholder="No cap"
                    defaultValue={monthly_dollars ?? ''}
                  />
                </Field>
                <Field label="Monthly cap in tokens">
                  <Input name="tokens" type="number" min={0} placeholder="No cap" defaultValue={monthly_tokens ?? ''} />
                </Field>
              </div>
            </Form>
          )}
        </Loaded>
      </div>
    </Card>
  );
}

function Usage(): ReactNode {
  const usage = useApi('/api/models/usage').data?.usage;
  if (!usage?.length) return null;
  return (
    <div className="border-b">
      <Table label="Usage this month">
        <thead>
          <tr>
            <th>Model</th>
            <th>For</th>
            {['Calls', 'Tokens in', 'Cached', 'Tokens out', 'Cost'].map((label) => (
              <th key={label} className="figure">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {usage.map((row) => (
            <tr key={`${row.model} ${row.purpose}`}>
              <td>{row.model}</td>
              <td>{labelOf(row.purpose)}</td>
              {(['calls', 'input_tokens', 'cached_tokens', 'output_tokens'] as const).map((name) => (
                <td key={name} className="figure">
                  {formatNumber(row[name])}
                </td>
              ))}
              <td className="figure">{formatMoney(row.cost)}</td>
            </tr>
          ))}
        </tbody>
      </Table>
    </div>
  );
}

const LIMITS = { max_rounds: 'Calls to the model', max_minutes: 'Minutes', max_tokens: 'Tokens, without cached ones' };
const LIMIT_NAMES = ['max_rounds', 'max_minutes', 'max_tokens'] as const;

export function TurnLimits(): ReactNode {
  async function save({ number, seen }: FormValues): Promise<void> {
    const body = Object.fromEntries(LIMIT_NAMES.map((name) => [name, number(name)]));
    await api.put('/api/settings/turns', { body, seen });
    await refresh('/api/settings/turns');
    toast('Limits saved');
  }
  return (
    <Card title="Limits on one turn" description="At a limit the agent pauses, says why, and offers to continue.">
      <Loaded query={useApi('/api/settings/turns')}>
        {(limits) => (
          <Form submitLabel="Save limits" draft="turn limits" saved={limits} variant="secondary" onSubmit={save}>
            <div className="grid gap-4 sm:grid-cols-3">
              {LIMIT_NAMES.map((name) => (
                <Field key={name} label={LIMITS[name]}>
                  <Input name={name} type="number" required min={1} defaultValue={limits[name]} />
                </Field>
              ))}
            </div>
          </Form>
        )}
      </Loaded>
    </Card>
  );
}
