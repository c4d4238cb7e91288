import { Link } from '@tanstack/react-router';
import { Download, SearchX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { buttonClass } from '../ui/button.tsx';
import { SearchInput } from '../ui/fields.tsx';
import { labelOf } from '../ui/format.ts';
import { Card, Page } from '../ui/layout.tsx';
import { EmptyState, Loaded } from '../ui/states.tsx';
import { OperationView } from './operation-view.tsx';
import { type Operation, useOperations } from './operations.ts';

export default function ApiReferencePage(): ReactNode {
  const [search, setSearch] = useState('');
  const description = (
    <>
      Send an{' '}
      <Link to="/settings/$section" params={{ section: 'keys' }} className="link">
        API key
      </Link>{' '}
      as <code>Authorization: Bearer KEY</code>. Money is in currency units, and what cannot be known is null. An error
      is <code className="whitespace-nowrap">{'{ error: { code, message } }'}</code>.
    </>
  );
  const actions = (
    <>
      <SearchInput label="Search routes" value={search} onSearch={setSearch} />
      <a href="/api/openapi.json" download className={buttonClass()}>
        <Download /> openapi.json
      </a>
    </>
  );
  return (
    <div className="mx-auto w-full max-w-5xl">
      <Page title="API reference" description={description} actions={actions}>
        <Loaded query={useOperations()}>
          {(operations) => <Areas operations={operations} search={search.toLowerCase()} />}
        </Loaded>
      </Page>
    </div>
  );
}

function Areas({ operations, search }: { operations: Operation[]; search: string }): ReactNode {
  const found = operations.filter(({ method, path, summary }) =>
    `${method} ${path} ${summary}`.toLowerCase().includes(search),
  );
  if (found.length === 0) return <EmptyState icon={SearchX} title="No route matches" />;
  return [...new Set(found.map(({ tags }) => tags[0] ?? ''))].map((area) => (
    <Card key={area} title={labelOf(area)} flush>
      <div className="divide-y">
        {found
          .filter(({ tags }) => tags[0] === area)
          .map((operation) => (
            <OperationView key={operation.operationId} operation={operation} />
          ))}
      </div>
    </Card>
  ));
}
