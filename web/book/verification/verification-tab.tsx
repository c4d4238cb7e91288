import type { ReactNode } from 'react';
import { Card } from '../../ui/layout.tsx';
import { useBook } from '../book-context.ts';
import CrossChecks from './cross-checks.tsx';
import { FormCard } from './form-card.tsx';
import { ResearchCard } from './research-card.tsx';
import { TamperingCard } from './tampering-card.tsx';

export default function VerificationTab(): ReactNode {
  const { id, data } = useBook();
  const { applications, tax_returns, credit_reports, tampering } = data.parsed;
  const forms = [...applications, ...tax_returns, ...credit_reports];
  return (
    <div className="mx-auto flex w-full max-w-360 flex-col gap-4 p-4 sm:p-6">
      {tampering.length > 0 && <TamperingCard />}
      <CrossChecks />
      {forms.length === 0 ? (
        <Card
          title="Forms"
          description="Add an application, a tax return or a credit report, and it is read and checked against the bank."
        />
      ) : (
        <div className="grid items-start gap-4 xl:grid-cols-2">
          {forms.map((form) => (
            <FormCard key={form.id} form={form} />
          ))}
        </div>
      )}
      {id !== null && <ResearchCard />}
    </div>
  );
}
