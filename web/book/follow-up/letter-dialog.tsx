import { useMutation } from '@tanstack/react-query';
import { Download, Send, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { api, apiUrl, isStale } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { Button, CopyButton, IconButton } from '../../ui/button.tsx';
import { confirmFirst } from '../../ui/confirm.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { StaleNotice, useDraft } from '../../ui/draft.tsx';
import { Field, Input, Textarea } from '../../ui/fields.tsx';
import { Notice } from '../../ui/states.tsx';
import { useBook, useBookId } from '../book-context.ts';
import { fetchAndSave } from '../downloads.ts';
import { isUnsent, LETTER_NAMES, LETTERS, type Letter, refreshLetters } from './letters.ts';

type Wording = Pick<Letter, 'to' | 'subject' | 'body'>;
type Typed = Record<keyof Wording, string>;

const typedOf = ({ to, subject, body }: Wording): Typed => ({ to: to.join(', '), subject, body });
const wordingOf = ({ to, subject, body }: Typed): Wording => ({
  to: to.split(/[\s,;]+/).filter(Boolean),
  subject,
  body,
});

export function LetterDialog({ letter, onClose }: { letter: Letter; onClose(): void }): ReactNode {
  const id = useBookId();
  const { canEdit } = useBook();
  const params = { id, letter: letter.id };
  const canSend = useApi('/api/mailbox').data?.sends;
  const draft = useDraft(letter.id, typedOf(letter));
  const isEditable = canEdit && isUnsent(letter);
  const shown = isEditable ? draft.value : typedOf(letter);

  /** Stores what was typed, so that what is then sent or downloaded is what the screen shows. */
  async function save(): Promise<Wording> {
    if (!isEditable || !draft.isEdited) return wordingOf(typedOf(letter));
    const call = { params, body: wordingOf(draft.value), seen: wordingOf(draft.seen) };
    const saved = await api.patch(`${LETTERS}/{letter}`, call).finally(refreshLetters);
    draft.discard();
    return wordingOf(typedOf(saved));
  }
  const acts = {
    save: async () => onClose(),
    send: (seen) => api.post(`${LETTERS}/{letter}/send`, { params, seen }).finally(refreshLetters).then(onClose),
    markSent: (seen) =>
      api.post(`${LETTERS}/{letter}/mark-sent`, { params, seen }).finally(refreshLetters).then(onClose),
    download: () =>
      fetchAndSave(apiUrl(`${LETTERS}/{letter}/letter.eml`, { params }), `${LETTER_NAMES[letter.kind]}.eml`),
  } satisfies Record<string, (seen: Wording) => Promise<unknown>>;
  const act = useMutation({ mutationFn: async (name: keyof typeof acts) => acts[name](await save()) });
  const doing = (name: keyof typeof acts): { busy: boolean; onClick(): void } => ({
    busy: act.isPending && act.variables === name,
    onClick: () => act.isPending || act.mutate(name),
  });
  const bound = (
    name: keyof Typed,
  ): { value: string; readOnly: boolean; onChange(event: { target: { value: string } }): void } => ({
    value: shown[name],
    readOnly: !isEditable || act.isPending,
    onChange: ({ target }) => draft.set((typed) => ({ ...typed, [name]: target.value })),
  });
  const askToDelete = (): void =>
    confirmFirst({
      title: 'Delete this draft?',
      description: 'What was typed in it is lost.',
      submitLabel: 'Delete',
      onSubmit: () =>
        api
          .delete(`${LETTERS}/{letter}`, { params, seen: wordingOf(typedOf(letter)) })
          .then(draft.discard)
          .then(onClose)
          .finally(refreshLetters),
    });
  const failure = act.error && !(draft.isStale && isStale(act.error)) ? act.error.message : letter.error;

  return (
    <Dialog title={LETTER_NAMES[letter.kind]} size="lg" onClose={onClose}>
      <div className="flex flex-col gap-3">
        <Field label="To">
          <Input {...bound('to')} />
        </Field>
        <Field label="Subject">
          <Input maxLength={500} {...bound('subject')} />
        </Field>
        <Field label="Letter" hint={letter.offer_id && 'The offer sheet is attached when you send or download this.'}>
          <Textarea rows={14} autoFocus={letter.to.length > 0} maxLength={50_000} {...bound('body')} />
        </Field>
        {isEditable && !act.isPending && (
          <StaleNotice draft={draft} onChoose={act.reset}>
            {letter.body}
          </StaleNotice>
        )}
        {letter.problem && !failure && <Notice tone="warning">{letter.problem}</Notice>}
        {failure && <Notice tone="danger">{failure}</Notice>}
        <div className="flex flex-wrap items-center gap-2">
          <div className="mr-auto flex gap-1">
            <CopyButton text={shown.body} label="Copy the text" />
            <IconButton icon={Download} label="Download for your mail program" {...doing('download')} />
            {isEditable && <IconButton icon={Trash2} label="Delete the draft" onClick={askToDelete} />}
          </div>
          {isEditable && (
            <>
              <Button {...doing('save')}>Save draft</Button>
              <Button variant={canSend ? 'secondary' : 'primary'} {...doing('markSent')}>
                I sent it myself
              </Button>
              {canSend && (
                <Button variant="primary" icon={Send} {...doing('send')}>
                  Send
                </Button>
              )}
            </>
          )}
        </div>
      </div>
    </Dialog>
  );
}
