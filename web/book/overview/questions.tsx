import { Sparkles } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { Analytics } from '../../api/types.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { Checkbox } from '../../ui/fields.tsx';
import { formatMoney, plural } from '../../ui/format.ts';
import { Card } from '../../ui/layout.tsx';
import { useBook } from '../book-context.ts';
import { answerQuestion } from '../corrections/answer-question.ts';
import { correctOrAsk } from '../corrections/use-correct.ts';

type Question = Analytics['questions'][number];

const SHOWN_AT_FIRST = 3;
const KEYS = ['y', 'n'];

/** What the evidence leaves open, with the decisive questions first. */
export function Questions(): ReactNode {
  const { questions, screening } = useBook().data.analytics;
  const [showsAll, setShowsAll] = useState(false);
  if (questions.length === 0) return null;
  const ranked = questions.toSorted((a, b) => Number(b.decisive) - Number(a.decisive));
  const shown = showsAll ? ranked : ranked.slice(0, SHOWN_AT_FIRST);
  return (
    <Card
      flush
      anchor="questions"
      title={plural(questions.length, 'open question')}
      description={
        screening.settled
          ? 'No answer would change the buy box result.'
          : 'Those marked decisive could change the buy box result.'
      }
      actions={
        shown.length < ranked.length && (
          <Button size="sm" variant="ghost" onClick={() => setShowsAll(true)}>
            Show all
          </Button>
        )
      }
    >
      <ul className="divide-y">
        {shown.map((question, index) => (
          <OpenQuestion key={question.id} question={question} takesKeys={index === 0} />
        ))}
      </ul>
    </Card>
  );
}

function OpenQuestion({ question, takesKeys }: { question: Question; takesKeys: boolean }): ReactNode {
  const { id, data, currency, canEdit, showRows } = useBook();
  const { text, reason, effect, decisive, transaction_ids, answers } = question;
  const view = data.parsed.model_views.find(({ question_id }) => question_id === question.id);
  const viewed = view && answers.find(({ corrections }) => corrections.some(({ tag }) => tag === view.tag));
  return (
    <li className="flex flex-wrap items-center gap-x-6 gap-y-2 px-4 py-3">
      <div className="min-w-0 flex-1 basis-80 wrap-anywhere">
        <h3 className="font-medium">
          {text} {decisive && <Badge tone="warning">Decisive</Badge>}
        </h3>
        <p className="mt-0.5 text-muted-foreground">
          {reason} The figures assume: {answers.find(({ assumed }) => assumed)?.label.toLowerCase()}.{' '}
          <button type="button" className="link" onClick={() => showRows({ question: question.id })}>
            {plural(transaction_ids.length, 'row')}, worth {formatMoney(effect, currency, 'whole')}
          </button>
        </p>
        {view && viewed && (
          <p className="mt-1 text-muted-foreground">
            <Badge icon={Sparkles}>A model’s view</Badge> {viewed.label}. {view.reason}
          </p>
        )}
      </div>
      {id && canEdit && <Answers bookId={id} question={question} takesKeys={takesKeys} />}
    </li>
  );
}

function Answers({
  bookId,
  question,
  takesKeys,
}: {
  bookId: string;
  question: Question;
  takesKeys: boolean;
}): ReactNode {
  const [remember, setRemember] = useState(false);
  // Until the figures are renewed, a second key would answer this question again.
  const isBusy = useBook().underWay.length > 0;
  const answer = (index: number): void => {
    const chosen = question.answers[index];
    if (chosen && !isBusy) correctOrAsk(() => answerQuestion(bookId, chosen, remember));
  };
  useEffect(() => {
    if (!takesKeys) return;
    const onKey = ({ key, repeat, ctrlKey, metaKey, altKey, target }: KeyboardEvent): void => {
      const isElsewhere = (target as Element).closest(
        'input:not([type=checkbox]), textarea, select, [contenteditable], [role=dialog], [role=menu]',
      );
      if (!repeat && !ctrlKey && !metaKey && !altKey && !isElsewhere) answer(KEYS.indexOf(key.toLowerCase()));
    };
    window.addEventListener('keydown', onKey);
    return () => window.removeEventListener('keydown', onKey);
  });
  return (
    <div className="flex flex-col gap-1.5 sm:items-end">
      <div className="flex flex-wrap gap-2">
        {question.answers.map(({ label }, index) => (
          <Button
            key={label}
            size="sm"
            disabled={isBusy}
            aria-keyshortcuts={takesKeys ? KEYS[index] : undefined}
            onClick={() => answer(index)}
          >
            {label}
            {takesKeys && (
              <kbd aria-hidden className="text-xs text-muted-foreground uppercase max-sm:hidden">
                {KEYS[index]}
              </kbd>
            )}
          </Button>
        ))}
      </div>
      {question.counterparty && (
        <Checkbox
          label="Remember this for all Books"
          checked={remember}
          onChange={({ target }) => setRemember(target.checked)}
        />
      )}
    </div>
  );
}
