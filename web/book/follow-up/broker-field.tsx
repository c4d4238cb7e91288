import { type ReactNode, useId } from 'react';
import { useApi } from '../../api/queries.ts';
import { Field, Input } from '../../ui/fields.tsx';

/** Offers the names in use, so that one broker does not end up under two spellings. */
export function BrokerField({ broker }: { broker?: string | null }): ReactNode {
  const list = useId();
  const brokers = useApi('/api/queue').data?.brokers ?? [];
  return (
    <>
      <Field label="Broker">
        <Input name="broker" list={list} maxLength={200} autoComplete="off" defaultValue={broker ?? ''} />
      </Field>
      <datalist id={list}>
        {brokers.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}
