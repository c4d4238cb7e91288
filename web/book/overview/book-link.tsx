import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useBook } from '../book-context.ts';

interface BookLinkProps {
  tab: 'documents' | 'verification' | 'decision';
  document?: string;
  className?: string;
  /** Shown in an embed, which has no other tabs. */
  fallback?: ReactNode;
  children: ReactNode;
}

export function BookLink({ tab, document, className = 'link', fallback, children }: BookLinkProps): ReactNode {
  const { id } = useBook();
  if (!id) return fallback;
  return (
    <Link to={`/books/$id/${tab}`} params={{ id }} search={{ document }} className={className}>
      {children}
    </Link>
  );
}
