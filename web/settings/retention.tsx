import type { ReactNode } from 'react';
import { api } from '../api/client.ts';
import { useApi } from '../api/queries.ts';
import { Field, Input } from '../ui/fields.tsx';
import { Form, type FormValues } from '../ui/form.tsx';
import { Card } from '../ui/layout.tsx';
import { Loaded, Notice } from '../ui/states.tsx';
import { saved } from './saved.ts';

const PATH = '/api/settings/retention';
const PERIODS = [
  ['book_days', 'Books', 'Since the last change. Their files and chats go with them.'],
  ['chat_days', 'Chats', 'Since the last use. Their files go with them.'],
  ['audit_days', 'Audit entries', 'Since they were written.'],
] as const;

function save({ number, seen }: FormValues): Promise<void> {
  return saved(api.put(PATH, { body: Object.fromEntries(PERIODS.map(([name]) => [name, number(name)])), seen }), PATH);
}

export default function RetentionSettings(): ReactNode {
  return (
    <Card title="Days to keep data" description="Leave a field empty to keep that data for ever.">
      <Loaded query={useApi(PATH)}>
        {(settings) => (
          <Form submitLabel="Save" draft={PATH} saved={settings} onSubmit={save}>
            <div className="grid gap-4 sm:grid-cols-3">
              {PERIODS.map(([name, label, hint]) => (
                <Field key={name} label={label} hint={hint}>
                  <Input
                    name={name}
                    type="number"
                    min={1}
                    max={36_500}
                    placeholder="For ever"
                    defaultValue={settings[name] ?? ''}
                  />
                </Field>
              ))}
            </div>
            <Notice tone="warning">Whatever is older is deleted within the hour, and cannot be brought back.</Notice>
          </Form>
        )}
      </Loaded>
    </Card>
  );
}
