import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useBook } from './book-context.ts';

export interface BookLinkProps {
  tab: 'overview' | 'documents' | 'verification' | 'decision';
  document?: string;
  /** The id of a card in the tab. */
  hash?: string;
  className?: string;
  /** Shown in an embed, which has no other tabs. */
  fallback?: ReactNode;
  children: ReactNode;
}

export function BookLink({ tab, document, hash, className = 'link', fallback, children }: BookLinkProps): ReactNode {
  const { id } = useBook();
  if (!id) return fallback;
  return (
    <Link
      to={tab === 'overview' ? '/books/$id' : `/books/$id/${tab}`}
      hash={hash}
      params={{ id }}
      search={{ document }}
      className={className}
    >
      {children}
    </Link>
  );
}
