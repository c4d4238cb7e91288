import { useQuery } from '@tanstack/react-query';
import { ArrowRight, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { toast } from 'sonner';
import { type ApiReply, api } from '../api/client.ts';
import { apiQuery, refresh } from '../api/queries.ts';
import { IconButton } from '../ui/button.tsx';
import { StaleNotice, useDraft } from '../ui/draft.tsx';
import { Checkbox, Field, Input, Select } from '../ui/fields.tsx';
import { Form, type FormValues } from '../ui/form.tsx';
import { Notice } from '../ui/states.tsx';

type SetUp = ApiReply<'GET', '/api/settings/salesforce'>;
type Metric = SetUp['metrics'][number];
type UsableField = ApiReply<'GET', '/api/salesforce/fields'>['fields'][number];

export function MappingForm({ setUp: { mapping, metrics } }: { setUp: SetUp }): ReactNode {
  const [object, setObject] = useState(mapping.object);
  const draft = useDraft(
    'salesforce fields',
    mapping.fields.map((row, key) => ({ ...row, key })),
  );
  const { value: rows, set: setRows } = draft;
  const described = useQuery({ ...apiQuery('/api/salesforce/fields', { query: { object } }), staleTime: 30_000 });

  async function save(values: FormValues): Promise<void> {
    const fieldsOf = (listed: typeof rows): typeof mapping.fields =>
      listed.map(({ metric, field }) => ({ metric, field }));
    const seen = { ...values.seen, fields: fieldsOf(draft.seen) };
    const body = {
      object: values.text('object'),
      fields: fieldsOf(rows),
      currency: values.text('currency').toUpperCase(),
    };
    await api.put('/api/settings/salesforce/mapping', {
      body: { ...body, send_workbook: values.checked('workbook') },
      seen,
    });
    await refresh('/api/settings/salesforce');
    draft.discard();
    toast('Saved. Linked Books are being synced.');
  }
  function add(name: string): void {
    const chosen = metrics.find(({ metric }) => metric === name);
    if (chosen) setRows([...rows, { metric: chosen.metric, field: '', key: (rows.at(-1)?.key ?? 0) + 1 }]);
  }
  return (
    <Form submitLabel="Save mapping" draft="salesforce mapping" saved={mapping} onSubmit={save}>
      <div className="flex gap-3">
        <Field label="Object" hint="Its API name, such as Opportunity or Deal__c." className="flex-1">
          <Input name="object" required defaultValue={object} onBlur={({ target }) => setObject(target.value.trim())} />
        </Field>
        <Field label="Currency" className="w-20">
          <Input name="currency" required maxLength={3} defaultValue={mapping.currency} />
        </Field>
      </div>
      <StaleNotice draft={draft} />
      {described.error && <Notice tone="danger">{described.error.message}</Notice>}
      <div className="flex flex-col gap-2">
        {rows.map((row) => (
          <MappingRow
            key={row.key}
            metric={metrics.find(({ metric }) => metric === row.metric)}
            field={row.field}
            usable={described.data?.fields ?? []}
            onField={(field) => setRows(rows.map((each) => (each === row ? { ...row, field } : each)))}
            onRemove={() => setRows(rows.filter((each) => each !== row))}
          />
        ))}
        <Select aria-label="Add a metric" value="" onChange={({ target }) => add(target.value)} className="w-44">
          <option value="">Add a metric…</option>
          {metrics.map(({ metric, label }) => (
            <option key={metric} value={metric}>
              {label}
            </option>
          ))}
        </Select>
      </div>
      <Checkbox
        name="workbook"
        defaultChecked={mapping.send_workbook}
        label="Attach the workbook, as new versions of one file"
      />
    </Form>
  );
}

interface MappingRowProps {
  metric: Metric | undefined;
  field: string;
  usable: UsableField[];
  onField(name: string): void;
  onRemove(): void;
}

function MappingRow({ metric, field, usable, onField, onRemove }: MappingRowProps): ReactNode {
  if (!metric) return null;
  const fitting = usable.filter(({ takes }) => takes.includes(metric.kind));
  return (
    <div className="flex items-center gap-2">
      <span className="w-2/5 shrink-0">{metric.label}</span>
      <ArrowRight className="size-4 shrink-0 text-muted-foreground" />
      <Select
        aria-label={`Field for ${metric.label}`}
        required
        value={field}
        onChange={({ target }) => onField(target.value)}
        className="w-0 flex-1"
      >
        <option value="">{fitting.length > 0 ? 'Choose a field' : 'No field of the right type'}</option>
        {field && !fitting.some(({ name }) => name === field) && <option>{field}</option>}
        {fitting.map(({ name, label }) => (
          <option key={name} value={name}>
            {label} ({name})
          </option>
        ))}
      </Select>
      <IconButton icon={X} label={`Remove ${metric.label}`} onClick={onRemove} />
    </div>
  );
}
