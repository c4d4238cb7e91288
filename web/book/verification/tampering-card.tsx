import { FileSearch } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Box, Parsed } from '../../api/types.ts';
import { SourceDialog } from '../../previews/document-viewer.tsx';
import type { Highlight } from '../../previews/page-viewer.tsx';
import { Badge, type Tone } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { labelOf, plural } from '../../ui/format.ts';
import { Card, Disclosure } from '../../ui/layout.tsx';
import { useBook } from '../book-context.ts';

type Tampering = Parsed['tampering'][number];
type Signal = Tampering['signals'][number];

/** The most serious first. No tone is green: a document with no signs is not known to be genuine. */
const RISKS: Record<Tampering['risk'], [label: string, tone: Tone]> = {
  high: ['High risk', 'danger'],
  medium: ['Medium risk', 'warning'],
  low: ['Low risk', 'info'],
  unassessed: ['Could not be checked', 'neutral'],
  none: ['No signs found', 'neutral'],
};
const RISK_ORDER = Object.keys(RISKS);
const EVIDENCE = { arithmetic: 'sums', page: 'text and fonts', file: 'file history', content: 'transactions' };
const SHOWN_AT_FIRST = 3;
const MOST_CLEAN_SHOWN = 4;

export function TamperingCard(): ReactNode {
  const { tampering } = useBook().data.parsed;
  const ranked = tampering.toSorted((a, b) => RISK_ORDER.indexOf(a.risk) - RISK_ORDER.indexOf(b.risk));
  const clean = ranked.filter(({ risk }) => risk === 'none');
  // A long list of them would push the cross-checks off the screen.
  const folded = clean.length > MOST_CLEAN_SHOWN ? clean : [];
  const list = (entries: Tampering[]): ReactNode => (
    <ul className="divide-y">
      {entries.map((entry) => (
        <DocumentSignals key={entry.document_id} entry={entry} />
      ))}
    </ul>
  );
  return (
    <Card
      title="Signs of tampering"
      description="A sign is a reason to look closer. Finding none does not prove that a document is genuine."
      flush
    >
      {list(ranked.filter((entry) => !folded.includes(entry)))}
      {folded.length > 0 && (
        <Disclosure
          className="-mt-px border-t *:first:px-4 *:first:py-3"
          summary={`No signs found in ${folded.length} documents`}
        >
          {list(folded)}
        </Disclosure>
      )}
    </Card>
  );
}

function DocumentSignals({ entry: { document_id, risk, signals, unassessed } }: { entry: Tampering }): ReactNode {
  const { id, data } = useBook();
  const [opened, setOpened] = useState<Signal | null>(null);
  const name = data.parsed.documents.find((document) => document.id === document_id)?.name ?? document_id;
  const [label, tone] = RISKS[risk];
  return (
    <li aria-label={name} className="flex flex-col gap-3 px-4 py-3">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <span className="min-w-0 font-medium wrap-anywhere">{name}</span>
        <Badge tone={tone}>{label}</Badge>
        {unassessed.length > 0 && (
          <span className="ml-auto text-xs text-muted-foreground">
            Not checked: {unassessed.map((group) => EVIDENCE[group]).join(', ')}
          </span>
        )}
      </div>
      {[...new Set(signals.map(({ message }) => message))].map((message) => (
        <Finding
          key={message}
          signals={signals.filter((signal) => signal.message === message)}
          onOpen={id === null ? null : setOpened}
        />
      ))}
      {id !== null && opened && (
        <SourceDialog
          title={`${opened.message} ${opened.evidence}`}
          bookId={id}
          source={{ document_id, page: opened.page ?? 1 }}
          highlights={highlightsOf(opened, signals)}
          onClose={() => setOpened(null)}
        />
      )}
    </li>
  );
}

/** The signals that say the same thing about different places. */
function Finding({ signals, onOpen }: { signals: Signal[]; onOpen: ((signal: Signal) => void) | null }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const [first] = signals;
  if (!first) return null;
  const shown = showsAll ? signals : signals.slice(0, SHOWN_AT_FIRST);
  return (
    <div className="grid grid-cols-[4rem_1fr] items-start gap-x-2">
      <Badge tone={RISKS[first.severity][1]} className="justify-self-start">
        {labelOf(first.severity)}
      </Badge>
      <div className="min-w-0">
        <p>{first.message}</p>
        <ul>
          {shown.map((signal) => (
            <li
              key={`${signal.page} ${signal.box} ${signal.evidence}`}
              className="mt-1 flex items-center justify-between gap-3"
            >
              <span className="min-w-0 text-muted-foreground wrap-anywhere">{signal.evidence}</span>
              {onOpen && signal.page !== null && (
                <Button size="sm" icon={FileSearch} onClick={() => onOpen(signal)}>
                  Page {signal.page}
                </Button>
              )}
            </li>
          ))}
        </ul>
        {shown.length < signals.length && (
          <button type="button" className="link mt-1" onClick={() => setShowsAll(true)}>
            Show {plural(signals.length - shown.length, 'more place')}
          </button>
        )}
      </div>
    </div>
  );
}

/** The viewer scrolls to the first. Several signals may point at one place, which is drawn once. */
function highlightsOf(opened: Signal, signals: Signal[]): Highlight[] {
  const highlights: Highlight[] = [];
  for (const signal of [opened, ...signals]) {
    const { page, box, message, evidence } = signal;
    if (page === null || box === null || highlights.some((drawn) => drawn.page === page && overlap(drawn.box, box)))
      continue;
    highlights.push({ page, box, label: `${message} ${evidence}`, tone: signal === opened ? 'danger' : 'warning' });
  }
  return highlights;
}

function overlap(a: Box, b: Box): boolean {
  return a[0] < b[2] && b[0] < a[2] && a[1] + 2 < b[3] && b[1] + 2 < a[3];
}
