import type { ReactNode } from 'react';
import { buttonClass } from '../../ui/button.tsx';
import { DialogButton } from '../../ui/dialog.tsx';
import { plural } from '../../ui/format.ts';
import { Notice } from '../../ui/states.tsx';
import { Unreconciled } from '../../ui/unreconciled.tsx';
import { useBook } from '../book-context.ts';
import { BookLink } from '../book-link.tsx';
import { HistoryDialog } from '../corrections/history.tsx';

/** What to know before trusting any figure below. */
export function Caveats(): ReactNode {
  const { id, data } = useBook();
  const { basis, unreconciled } = data.analytics;
  const doubted = data.parsed.documents.filter(({ status, excluded }) => status === 'needs_review' && !excluded);
  const failed = data.parsed.documents.filter(({ status, excluded }) => status === 'failed' && !excluded);
  const differing = data.analytics.cross_checks.filter(({ result }) => result === 'differs');
  const lost = data.parsed.corrections.filter(({ status }) => status !== 'applied');
  const mixed = data.parsed.warnings.filter(({ code }) => code === 'different_holders');
  const review = (documents: { id: string }[]): ReactNode => (
    <BookLink
      tab="documents"
      document={documents.length === 1 ? documents[0]?.id : undefined}
      className={buttonClass({ size: 'sm' })}
    >
      Review
    </BookLink>
  );
  const history = id && (
    <DialogButton size="sm" dialog={(close) => <HistoryDialog onClose={close} />}>
      See which
    </DialogButton>
  );
  return (
    <div className="flex flex-col gap-2 empty:hidden">
      {unreconciled && (
        <Notice
          tone="warning"
          title={`${plural(basis.unreconciled_statement_ids.length, 'statement does', 'statements do')} not add up.`}
          action={review(doubted)}
        >
          Figures marked
          <Unreconciled when /> may be wrong until that is settled.
        </Notice>
      )}
      {!unreconciled && doubted.length > 0 && (
        <Notice
          tone="warning"
          title={`${plural(doubted.length, 'document needs', 'documents need')} review.`}
          action={review(doubted)}
        >
          {doubted[0]?.name}: {doubted[0]?.message}
        </Notice>
      )}
      {differing.length > 0 && (
        <Notice
          tone="warning"
          title={`${plural(differing.length, 'cross-check differs', 'cross-checks differ')}:`}
          action={
            <BookLink tab="verification" hash="cross-checks" className={buttonClass({ size: 'sm' })}>
              Compare
            </BookLink>
          }
        >
          {[...new Set(differing.map(({ title }) => title))].join(' · ')}
        </Notice>
      )}
      {mixed.map(({ message }) => (
        <Notice key={message} tone="warning" action={review([])}>
          {message}
        </Notice>
      ))}
      {lost.length > 0 && (
        <Notice
          tone="warning"
          title={`${plural(lost.length, 'correction no longer fits', 'corrections no longer fit')} this Book.`}
          action={history}
        >
          {lost[0]?.message}
        </Notice>
      )}
      {basis.left_out.length > 0 && (
        <Notice
          tone={failed.length > 0 ? 'warning' : 'neutral'}
          title="Left out of the figures:"
          action={failed.length > 0 && review(failed)}
        >
          {basis.left_out.map(({ message }) => message).join(' ')}
        </Notice>
      )}
    </div>
  );
}
