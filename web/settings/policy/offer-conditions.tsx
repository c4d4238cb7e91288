import type { ReactNode } from 'react';
import { api } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { useHasRole } from '../../api/session.ts';
import { Field, Textarea } from '../../ui/fields.tsx';
import { Form, type FormValues } from '../../ui/form.tsx';
import { labelOf } from '../../ui/format.ts';
import { Card } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/states.tsx';
import { saved } from '../saved.ts';

const PATH = '/api/settings/offer_conditions';
const HINTS = [
  ['prepayment', 'Any discount or fee for paying early.'],
  ['avoidable_fees', 'Such as for a late or returned payment.'],
  ['collateral', 'Any security interest or personal guarantee.'],
] as const;

function save({ text, seen }: FormValues): Promise<void> {
  return saved(api.put(PATH, { body: Object.fromEntries(HINTS.map(([name]) => [name, text(name)])), seen }), PATH);
}

export default function OfferConditions(): ReactNode {
  const readOnly = !useHasRole('admin');
  return (
    <Card
      title="Your terms, in your words"
      description="They go on the sheet of each offer saved from now on. The sheet is not a state’s prescribed form, and has had no legal review."
    >
      <Loaded query={useApi(PATH)}>
        {(conditions) => (
          <Form submitLabel="Save" readOnly={readOnly} draft="offer conditions" saved={conditions} onSubmit={save}>
            {HINTS.map(([name, hint]) => (
              <Field key={name} label={labelOf(name)} hint={hint}>
                <Textarea
                  name={name}
                  rows={2}
                  maxLength={300}
                  defaultValue={conditions[name]}
                  placeholder="Set out in your agreement"
                />
              </Field>
            ))}
          </Form>
        )}
      </Loaded>
    </Card>
  );
}
