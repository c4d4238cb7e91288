import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Badge } from '../../ui/badge.tsx';
import { labelOf, plural } from '../../ui/format.ts';
import { Card } from '../../ui/layout.tsx';
import { Unreconciled } from '../../ui/unreconciled.tsx';
import { useBook } from '../book-context.ts';
import { BookLink } from '../book-link.tsx';
import { flagKey } from '../transactions/row-filter.ts';

const SEVERITY_TONES = { high: 'danger', medium: 'warning', low: 'neutral' } as const;

export function RedFlags(): ReactNode {
  const { id: bookId, data, showRows } = useBook();
  const { documents, earlier_submissions } = data.parsed;
  const flags = data.analytics.red_flags;
  if (flags.length === 0) return <Card title="Red flags" description="None found in the statements supplied." />;
  return (
    <Card title="Red flags" flush actions={<Badge>{flags.length}</Badge>}>
      <ul className="divide-y">
        {flags.map((flag) => (
          <li key={flagKey(flag) + flag.message} className="px-4 py-2.5">
            <div className="flex items-start justify-between gap-2">
              <h3 className="font-medium">
                {flag.title}
                <Unreconciled when={flag.unreconciled} />
              </h3>
              <Badge tone={SEVERITY_TONES[flag.severity]}>{labelOf(flag.severity)}</Badge>
            </div>
            <p className="mt-0.5 wrap-anywhere text-muted-foreground [&>*]:mr-2">
              {flag.message}{' '}
              {flag.transaction_ids.length > 0 && (
                <button type="button" className="link" onClick={() => showRows({ flag: flagKey(flag) })}>
                  {plural(flag.transaction_ids.length, 'row')}
                </button>
              )}
              {flag.document_ids.map((id) => (
                <BookLink key={id} tab="documents" document={id}>
                  {documents.find((document) => document.id === id)?.name}
                </BookLink>
              ))}
              {(bookId ? flag.book_ids : []).map((id) => (
                <Link key={id} to="/books/$id" params={{ id }} className="link">
                  Open {earlier_submissions.find(({ book_id }) => book_id === id)?.name}
                </Link>
              ))}
            </p>
          </li>
        ))}
      </ul>
    </Card>
  );
}
