import { useQuery } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { type ReactNode, useEffect } from 'react';
import { api } from '../api/client.ts';
import { apiQuery, refresh } from '../api/queries.ts';
import { useHasRole } from '../api/session.ts';
import { Button } from '../ui/button.tsx';
import { confirmFirst } from '../ui/confirm.tsx';
import { plural } from '../ui/format.ts';
import { Notice } from '../ui/states.tsx';

/** For a screen on which sample deals stand among real ones. */
export function SampleNotice(): ReactNode {
  const navigate = useNavigate();
  const canEdit = useHasRole('underwriter');
  const { books, preparing } =
    useQuery({ ...apiQuery('/api/samples'), refetchInterval: ({ state }) => (state.data?.preparing ? 1000 : false) })
      .data ?? {};
  // Their decisions are made in the background, after the list has stopped watching them being read.
  useEffect(() => (preparing ? () => void refresh('/api/books', '/api/portfolio') : undefined), [preparing]);
  if (!books?.length) return null;

  const remove = (): void =>
    confirmFirst({
      title: 'Remove the sample deals?',
      description: `These Books are deleted, with any files and chats that you added to them: ${books.map(({ name }) => `“${name}”`).join(', ')}.`,
      submitLabel: 'Remove samples',
      async onSubmit() {
        await api.delete('/api/samples');
        await navigate({ to: '/' });
        await refresh('/api/samples', '/api/books');
      },
    });
  const action = canEdit && (
    <Button size="sm" onClick={remove}>
      Remove samples
    </Button>
  );
  return (
    <Notice action={action}>
      You have {plural(books.length, 'fictional sample deal')}. Samples count in the Portfolio until you remove them.
    </Notice>
  );
}
