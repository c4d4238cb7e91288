import type { ReactNode } from 'react';

import type { Category, RevenuePolicy } from '../../api/types.ts';
import { FormDialog } from '../../ui/dialog.tsx';
import { CheckboxGroup, Switch } from '../../ui/fields.tsx';
import type { FormValues } from '../../ui/form.tsx';
import { useBook, useBookId } from '../book-context.ts';
import { useCorrect } from './use-correct.ts';

const OPTIONAL_TAGS: RevenuePolicy['included_tags'] = ['internal_transfer', 'owner_contribution', 'refund', 'interest'];
const REVENUE_CATEGORIES: Category[] = [
  'card_sales',
  'marketplace',
  'customer_payment',
  'insurance_claim',
  'deposit',
  'cash',
  'check',
  'wire',
  'peer_to_peer',
  'transfer',
  'other',
];

export function RevenueFields({ revenue }: { revenue: RevenuePolicy }): ReactNode {
  return (
    <>
      <Switch
        name="factoring"
        label="Factoring credits are revenue"
        hint="Off: they are loan disbursements."
        defaultChecked={revenue.factoring_is_revenue}
      />
      <Switch
        name="cards"
        label="Credit card payments are debt"
        hint="Off: they are expenses."
        defaultChecked={revenue.card_payments_are_debt}
      />
      <CheckboxGroup
        name="included"
        label="Also count as revenue"
        options={OPTIONAL_TAGS}
        chosen={revenue.included_tags}
      />
      <CheckboxGroup
        name="excluded"
        label="Leave out of revenue"
        options={[...new Set([...REVENUE_CATEGORIES, ...revenue.excluded_categories])]}
        chosen={revenue.excluded_categories}
      />
    </>
  );
}

export function revenueFrom(values: FormValues): RevenuePolicy {
  return {
    factoring_is_revenue: values.checked('factoring'),
    card_payments_are_debt: values.checked('cards'),
    included_tags: values.all('included') as RevenuePolicy['included_tags'],
    excluded_categories: values.all('excluded') as Category[],
  };
}

export function RevenueDialog({ onClose }: { onClose(): void }): ReactNode {
  const { revenue } = useBook().data.analytics.basis;
  const correct = useCorrect();
  return (
    <FormDialog
      title="What counts as revenue"
      description="For this Book only. The organisation’s default is under Settings."
      size="lg"
      draft={`revenue of ${useBookId()}`}
      saved={{ revenue }}
      submitLabel="Save"
      onClose={onClose}
      onSubmit={(values) =>
        correct('Changed what counts as revenue', { type: 'set_revenue', revenue: revenueFrom(values) })
      }
    >
      <RevenueFields revenue={revenue} />
    </FormDialog>
  );
}
