import clsx from 'clsx';
import { Pencil, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { type ApiReply, api } from '../../api/client.ts';
import { refresh, useApi } from '../../api/queries.ts';
import { useHasRole, useSession } from '../../api/session.ts';
import { IconButton } from '../../ui/button.tsx';
import { confirmFirst } from '../../ui/confirm.tsx';
import { DialogButton, FormDialog } from '../../ui/dialog.tsx';
import { useDraft } from '../../ui/draft.tsx';
import { Textarea } from '../../ui/fields.tsx';
import { Form } from '../../ui/form.tsx';
import { formatAgo, formatInstant } from '../../ui/format.ts';
import { Card } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/states.tsx';
import { useBook, useBookId } from '../book-context.ts';

const PATH = '/api/books/{id}/comments';
const MAX_LENGTH = 20_000;
type Comment = ApiReply<'GET', typeof PATH>['comments'][number];

const refreshComments = (): Promise<void> => refresh(PATH, '/api/books/{id}');

export function addComment(id: string, text: string): Promise<void> {
  return api.post(PATH, { params: { id }, body: { text } }).then(refreshComments);
}

export function Comments(): ReactNode {
  const id = useBookId();
  const { canEdit } = useBook();
  return (
    <Card title="Comments" description="For your team, and printed on the one-page summary.">
      <div className="flex flex-col gap-3">
        <Loaded query={useApi(PATH, { params: { id } })}>
          {({ comments }) =>
            comments.length > 0 && (
              <ul className="flex flex-col gap-3">
                {comments.map((comment) => (
                  <CommentItem key={comment.id} comment={comment} />
                ))}
              </ul>
            )
          }
        </Loaded>
        {canEdit && <NewComment />}
      </div>
    </Card>
  );
}

function NewComment(): ReactNode {
  const id = useBookId();
  const draft = useDraft(`comment ${id}`, '');
  async function submit(): Promise<void> {
    const text = draft.value;
    await addComment(id, text);
    draft.set((latest) => (latest.startsWith(text) ? latest.slice(text.length) : latest));
  }
  return (
    <Form submitLabel="Comment" variant="secondary" onSubmit={submit}>
      <Textarea
        aria-label="New comment"
        required
        maxLength={MAX_LENGTH}
        value={draft.value}
        onChange={({ target }) => draft.set(target.value)}
      />
    </Form>
  );
}

function CommentItem({ comment }: { comment: Comment }): ReactNode {
  const id = useBookId();
  const { canEdit } = useBook();
  const { author_id, author_name, text, created_at, edited_at, replaced_at } = comment;
  const isOwn = [null, useSession().data?.user?.id].includes(author_id);
  const isAdmin = useHasRole('admin');
  const params = { id, comment: comment.id };
  const askToDelete = (): void =>
    confirmFirst({
      title: 'Delete this comment?',
      description: 'It cannot be brought back.',
      submitLabel: 'Delete',
      onSubmit: () => api.delete(`${PATH}/{comment}`, { params, seen: { text } }).finally(refreshComments),
    });
  const editor = (close: () => void): ReactNode => (
    <FormDialog
      title="Edit comment"
      submitLabel="Save"
      draft={comment.id}
      saved={{ text }}
      onClose={close}
      onSubmit={(values) =>
        api
          .patch(`${PATH}/{comment}`, { params, body: { text: values.text('text') }, seen: values.seen })
          .then(refreshComments)
      }
    >
      <Textarea name="text" aria-label="Comment" rows={6} required maxLength={MAX_LENGTH} defaultValue={text} />
    </FormDialog>
  );
  return (
    <li>
      <div className="flex min-h-7 items-center gap-1 text-xs text-muted-foreground">
        <span className="min-w-0 flex-1" title={formatInstant(created_at)}>
          <strong className="font-medium text-foreground">{author_name ?? 'Notes'}</strong> · {formatAgo(created_at)}
          {edited_at && ' · edited'}
          {replaced_at && ' · replaced by later notes'}
        </span>
        {canEdit && isOwn && !replaced_at && (
          <DialogButton variant="ghost" size="icon" icon={Pencil} aria-label="Edit comment" dialog={editor} />
        )}
        {canEdit && (isOwn || isAdmin) && <IconButton icon={Trash2} label="Delete comment" onClick={askToDelete} />}
      </div>
      <p className={clsx('whitespace-pre-wrap wrap-anywhere', replaced_at && 'text-muted-foreground line-through')}>
        {text}
      </p>
    </li>
  );
}
