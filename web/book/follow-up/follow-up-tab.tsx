import { useQuery } from '@tanstack/react-query';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { type ApiBody, api } from '../../api/client.ts';
import { apiQuery, refresh, useAction } from '../../api/queries.ts';
import { Button } from '../../ui/button.tsx';
import { Loaded } from '../../ui/states.tsx';
import { useBook, useBookId } from '../book-context.ts';
import { useStoredBook } from '../stored-book.ts';
import { Comments } from './comments.tsx';
import { Correspondence } from './correspondence.tsx';
import { LetterDialog } from './letter-dialog.tsx';
import { LETTERS, refreshLetters } from './letters.ts';
import { Stips } from './stips.tsx';
import { SubmissionCard } from './submission.tsx';
import { MAIL_REFRESH_MS, useMailbox } from './waiting-mail.tsx';

type NewLetter = ApiBody<'POST', typeof LETTERS>;

export default function FollowUpTab(): ReactNode {
  const id = useBookId();
  const { canEdit } = useBook();
  const { deal_status } = useStoredBook();
  const navigate = useNavigate();
  const { open, letter: wanted, offer } = useSearch({ strict: false });
  const letters = useQuery({
    ...apiQuery(LETTERS, { params: { id } }),
    refetchInterval: ({ state }) => (state.data?.letters.some(({ status }) => status === 'sending') ? 1000 : false),
  });
  useFreshMail(letters.data?.letters.filter(({ status }) => status === 'sent').length);

  const show = (letterId?: string): Promise<void> =>
    navigate({ to: '/books/$id/follow-up', params: { id }, search: { open: letterId }, replace: true });
  async function write(body: NewLetter): Promise<void> {
    const draft = await api.post(LETTERS, { params: { id }, body });
    await refreshLetters();
    if (location.pathname.endsWith(`${id}/follow-up`)) await show(draft.id);
  }
  const writing = useAction(write);
  // Other screens link here to have a letter drafted.
  const writeWanted = useEffectEvent((kind: 'offer' | 'decline') => writing.mutate({ kind, offer_id: offer }));
  useEffect(() => {
    if (wanted === 'offer' || wanted === 'decline') writeWanted(wanted);
  }, [wanted]);

  const notice = canEdit && deal_status === 'declined' && (
    <Button busy={writing.isPending} onClick={() => writing.mutate({ kind: 'decline' })}>
      Write the decline notice
    </Button>
  );
  const opened = letters.data?.letters.find((letter) => letter.id === open);
  return (
    <div className="mx-auto grid w-full max-w-360 items-start gap-4 p-4 sm:p-6 lg:grid-cols-[minmax(0,1fr)_28rem]">
      <div className="flex min-w-0 flex-col gap-4">
        <Stips onRequest={() => write({ kind: 'request' })} />
        <Loaded query={letters}>{(data) => <Correspondence letters={data.letters} actions={notice} />}</Loaded>
      </div>
      <div className="flex min-w-0 flex-col gap-4">
        <SubmissionCard />
        <Comments />
      </div>
      {opened && <LetterDialog key={opened.id} letter={opened} onClose={() => show()} />}
    </div>
  );
}

/** A letter that has gone marks its stips as asked, and a reply can come while the tab is open. */
function useFreshMail(sentCount: number | undefined): void {
  const receives = useMailbox()?.receives;
  useEffect(() => {
    if (sentCount) void refresh('/api/books/{id}/stips');
  }, [sentCount]);
  useEffect(() => {
    if (!receives) return;
    const timer = setInterval(() => refresh('/api/books/{id}'), MAIL_REFRESH_MS);
    return () => clearInterval(timer);
  }, [receives]);
}
