import { useNavigate, useSearch } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useBookId } from '../book-context.ts';
import { Transactions } from './transactions.tsx';

export default function TransactionsTab(): ReactNode {
  const id = useBookId();
  const navigate = useNavigate();
  return (
    <Transactions
      filter={useSearch({ strict: false })}
      onFilter={(search) => navigate({ to: '/books/$id/transactions', params: { id }, search, replace: true })}
    />
  );
}
