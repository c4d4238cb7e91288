import type { ReactNode } from 'react';
import { RevenueFields, revenueFrom } from '../../book/corrections/revenue-dialog.tsx';
import { Field, Input } from '../../ui/fields.tsx';
import { Form, type FormValues } from '../../ui/form.tsx';
import { Card } from '../../ui/layout.tsx';
import { changePolicy, type PolicyProps, WithPolicy } from './with-policy.tsx';

export default function RevenueSettings(): ReactNode {
  return <WithPolicy screen={Revenue} />;
}

function saveLimits({ text, seen }: FormValues): Promise<void> {
  return changePolicy(
    () => ({
      low_balance_threshold: Number(text('low')),
      recent_funding_days: Number(text('recent')),
    }),
    seen,
  );
}

function Revenue({ policy, readOnly }: PolicyProps): ReactNode {
  const { low_balance_threshold, recent_funding_days } = policy;
  return (
    <>
      <Card title="What counts as revenue" description="A single Book can differ: see “What counts” on its overview.">
        <Form
          submitLabel="Save"
          readOnly={readOnly}
          draft="revenue policy"
          saved={{ revenue: policy.revenue }}
          onSubmit={(values) => changePolicy(() => ({ revenue: revenueFrom(values) }), values.seen)}
        >
          <RevenueFields revenue={policy.revenue} />
        </Form>
      </Card>
      <Card title="Limits">
        <Form
          submitLabel="Save limits"
          readOnly={readOnly}
          draft="policy limits"
          saved={{ low_balance_threshold, recent_funding_days }}
          onSubmit={saveLimits}
        >
          <div className="grid gap-4 sm:grid-cols-2">
            <Field label="Low balance" hint="A day that ends below this is a low-balance day.">
              <Input name="low" type="number" required min={0} step="0.01" defaultValue={low_balance_threshold} />
            </Field>
            <Field label="Recent funding, days" hint="Funding this near the last statement day is a red flag.">
              <Input name="recent" type="number" required min={1} max={365} defaultValue={recent_funding_days} />
            </Field>
          </div>
        </Form>
      </Card>
    </>
  );
}
