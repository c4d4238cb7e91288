import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { Globe } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { api } from '../../api/client.ts';
import { apiQuery, useAction } from '../../api/queries.ts';
import { useHasRole } from '../../api/session.ts';
import type { Parsed } from '../../api/types.ts';
import { Badge, type Tone } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { formatDate, formatInstant } from '../../ui/format.ts';
import { Card } from '../../ui/layout.tsx';
import { Notice } from '../../ui/states.tsx';
import { useBook, useBookId } from '../book-context.ts';
import { refreshBook } from '../corrections/use-correct.ts';

type Research = NonNullable<Parsed['web_research']>;
type Finding = Research['findings'][number];

const KINDS: Record<Finding['kind'], string> = {
  legal: 'Suits, liens and bankruptcy',
  website: 'Website',
  review: 'Reviews',
  listing: 'Listings',
  mention: 'Other mentions',
};
const MATCHES: Record<Finding['confidence'], [label: string, tone: Tone]> = {
  high: ['Strong match', 'info'],
  medium: ['Possible match', 'neutral'],
  low: ['Weak match', 'neutral'],
};
const POLL_MS = 1000;

export function ResearchCard(): ReactNode {
  const params = { id: useBookId() };
  const { data, canEdit } = useBook();
  const research = data.parsed.web_research;
  const search = useQuery({
    ...apiQuery('/api/books/{id}/research', { params }),
    refetchInterval: ({ state }) => (state.data?.status === 'running' ? POLL_MS : false),
  });
  const { status, message = search.error?.message } = search.data ?? {};
  const run = useAction(() => api.post('/api/books/{id}/research', { params }), {
    refresh: ['/api/books/{id}/research'],
  });
  useEffect(() => {
    if (status === 'done') void refreshBook();
  }, [status]);

  const button = canEdit && status && status !== 'off' && (
    <Button
      size="sm"
      icon={Globe}
      busy={run.isPending || status === 'running'}
      onClick={() => run.mutate(undefined, { onSuccess: refreshBook })}
    >
      {status === 'running' ? 'Searching…' : research ? 'Search again' : 'Search the web'}
    </Button>
  );
  return (
    <Card title="Web research" description={describe(research)} actions={button}>
      {(research || status === 'off' || message) && (
        <div className="flex flex-col gap-4">
          {status === 'off' && <ResearchIsOff />}
          {message && (
            <Notice tone="warning" title={search.data && 'The last search failed.'}>
              {message}
            </Notice>
          )}
          {research && <Findings findings={research.findings} />}
        </div>
      )}
    </Card>
  );
}

function describe(research: Research | null): string {
  if (!research) return 'Searches on the business’s name, city and state, and nothing else.';
  const { business_name, place, service, searched_at } = research;
  return `${business_name}${place ? ` in ${place}` : ''}, by ${service} on ${formatInstant(searched_at)}`;
}

function ResearchIsOff(): ReactNode {
  const isAdmin = useHasRole('admin');
  return (
    <Notice tone="neutral">
      Web research is off.{' '}
      {isAdmin ? (
        <Link to="/settings/$section" params={{ section: 'research' }} className="link">
          Connect a search service
        </Link>
      ) : (
        'An admin can connect a search service.'
      )}
    </Notice>
  );
}

function Findings({ findings }: { findings: Finding[] }): ReactNode {
  if (findings.length === 0)
    return <p className="text-muted-foreground">No page that names this business was found.</p>;
  return Object.entries(KINDS).map(([kind, heading]) => {
    const ofKind = findings.filter((finding) => finding.kind === kind);
    if (ofKind.length === 0) return null;
    return (
      <div key={kind}>
        <h3 className="font-semibold">{heading}</h3>
        <ul className="mt-1 flex flex-col gap-2">
          {ofKind.map((finding) => (
            <FindingItem key={finding.url} finding={finding} />
          ))}
        </ul>
      </div>
    );
  });
}

function FindingItem({
  finding: { title, url, excerpt, date, confidence, match_reason },
}: {
  finding: Finding;
}): ReactNode {
  const [label, tone] = MATCHES[confidence];
  return (
    <li className="wrap-anywhere">
      <a href={url} target="_blank" rel="noreferrer" className="link mr-2">
        {title}
      </a>
      <Badge tone={tone}>{label}</Badge>
      <p>{excerpt}</p>
      <p className="text-xs text-muted-foreground">
        {[new URL(url).hostname, date && formatDate(date), match_reason].filter(Boolean).join(' · ')}
      </p>
    </li>
  );
}
