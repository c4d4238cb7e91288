import { Link } from '@tanstack/react-router';
import { Compass } from 'lucide-react';
import type { ReactNode } from 'react';
import { buttonClass } from './button.tsx';
import { EmptyState } from './states.tsx';

export function NotFound(): ReactNode {
  const home = (
    <Link to="/" className={buttonClass()}>
      Go to Books
    </Link>
  );
  return (
    <EmptyState icon={Compass} title="There is no such page" action={home}>
      The address may be mistyped, or what it led to may have been deleted.
    </EmptyState>
  );
}
