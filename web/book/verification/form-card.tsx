import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Badge } from '../../ui/badge.tsx';
import { Card, Facts, Table } from '../../ui/layout.tsx';
import { Notice } from '../../ui/states.tsx';
import { useBook } from '../book-context.ts';
import { CorrectButton } from './correct-form.tsx';
import {
  type Application,
  type CreditReport,
  type FieldSource,
  type Form,
  fieldLabel,
  fieldsOf,
  formatValue,
  kindOf,
  titleOf,
  type Value,
} from './form-fields.ts';
import { SourceLink } from './source-link.tsx';

/** Only the ways of reading that call for care are named. */
const READ_BY: Partial<Record<FieldSource['read_by'], string>> = {
  model: 'Model',
  computed: 'Added up',
  person: 'Corrected',
};

export function FormCard({ form }: { form: Form }): ReactNode {
  const { documents } = useBook().data.parsed;
  const title = titleOf(form);
  const fields = fieldsOf(form);
  const known = Object.entries(fields).filter(([key, value]) => value !== null || form.sources[key]);
  const name = documents.find(({ id }) => id === form.document_id)?.name;
  return (
    <Card
      title={title}
      description={<SourceLink source={{ document_id: form.document_id, page: form.pages[0] }}>{name}</SourceLink>}
      actions={<CorrectButton formId={form.id} name={title} values={fields} />}
      flush
    >
      <div className="flex flex-col gap-3 px-4 py-3">
        {form.doubts.map((doubt) => (
          <Notice key={doubt} tone="warning">
            {doubt}
          </Notice>
        ))}
        <Facts
          facts={known.map(([key, value]) => [
            fieldLabel(key),
            <Sourced key={key} field={key} value={value} source={form.sources[key]} />,
          ])}
        />
      </div>
      {'tradelines' in form && <EntryTable form={form} list="tradelines" entries={form.tradelines} />}
      {'owners' in form && <EntryTable form={form} list="owners" entries={form.owners} />}
    </Card>
  );
}

function Sourced({
  field,
  value,
  source,
}: {
  field: string;
  value: Value;
  source: FieldSource | undefined;
}): ReactNode {
  const readBy = source && (source.unsure ? 'Unsure' : READ_BY[source.read_by]);
  return (
    <>
      {readBy && (
        <Badge tone={source.unsure ? 'warning' : 'neutral'} className="mr-2">
          {readBy}
        </Badge>
      )}
      <SourceLink source={source}>{formatValue(field, value)}</SourceLink>
    </>
  );
}

interface EntryTableProps {
  form: Form;
  list: 'tradelines' | 'owners';
  entries: (CreditReport['tradelines'][number] | Application['owners'][number])[];
}

function EntryTable({ form, list, entries }: EntryTableProps): ReactNode {
  const rows = entries.map(({ source, ...values }, index) => ({
    path: `${list}.${index}.`,
    source: { document_id: form.document_id, ...source },
    values: values as Record<string, Value>,
  }));
  const [nameKey = '', ...keys] = Object.keys(rows[0]?.values ?? {}).filter((key) =>
    rows.some(({ values }) => values[key] !== null),
  );
  if (rows.length === 0) return null;
  const align = (key: string): string => clsx(kindOf(key) !== 'text' && 'figure');
  return (
    <div className="border-t">
      <Table label={`${titleOf(form)}: ${list}`}>
        <thead>
          <tr>
            {[nameKey, ...keys].map((key) => (
              <th key={key} className={align(key)}>
                {fieldLabel(key)}
              </th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {rows.map(({ path, source, values }) => (
            <tr key={path}>
              {[nameKey, ...keys].map((key) => (
                <td key={key} className={align(key)}>
                  <Sourced
                    field={key}
                    value={values[key] ?? null}
                    source={form.sources[path + key] ?? (key === nameKey ? source : undefined)}
                  />
                </td>
              ))}
              <td className="w-0">
                <CorrectButton formId={form.id} name={String(values[nameKey])} path={path} values={values} />
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
    </div>
  );
}
