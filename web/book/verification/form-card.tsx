import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Table } from '../../ui/layout.tsx';
import { CorrectButton } from './correct-form.tsx';
import {
  type Application,
  type CreditReport,
  type Form,
  fieldLabel,
  fieldsOf,
  kindOf,
  titleOf,
  type Value,
} from './form-fields.ts';
import { PaperCard, Sourced } from './paper-card.tsx';

export function FormCard({ form, besidePage }: { form: Form; besidePage?: boolean }): ReactNode {
  return (
    <PaperCard paper={form} title={titleOf(form)} values={fieldsOf(form)} besidePage={besidePage}>
      {'tradelines' in form && <EntryTable form={form} list="tradelines" entries={form.tradelines} />}
      {'owners' in form && <EntryTable form={form} list="owners" entries={form.owners} />}
    </PaperCard>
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
