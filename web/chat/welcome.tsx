import { Link } from '@tanstack/react-router';
import { CalendarDays, FileText, Layers, type LucideIcon, Plug, TrendingUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAction, useApi } from '../api/queries.ts';
import { useHasRole } from '../api/session.ts';
import { buttonClass } from '../ui/button.tsx';
import { EmptyState } from '../ui/states.tsx';
import { useChatScope } from './chat-context.ts';

const STARTERS: { title: string; hint: string; icon: LucideIcon; text: string }[] = [
  {
    title: 'Credit memo',
    hint: 'Revenue, liquidity, debts and risks, as a Word file',
    icon: FileText,
    text: 'Write a credit memo for this business. Cover true revenue and its trend, balances and NSFs, existing debts, concentration, and anything doubtful in the documents. End with a recommendation and what to ask the borrower. Give it to me as a Word file, with the main points here.',
  },
  {
    title: 'Revenue trend',
    hint: 'True revenue by month, and what moved it',
    icon: TrendingUp,
    text: 'Chart true revenue by month beside total deposits. Explain the trend, and the largest deposits that are not revenue.',
  },
  {
    title: 'Cash-flow heatmap',
    hint: 'The days on which money runs short',
    icon: CalendarDays,
    text: 'Draw a calendar heatmap of daily net cash flow. Mark the days that end below zero, and tell me when in the week and month cash is tightest.',
  },
  {
    title: 'Stacking check',
    hint: 'Every advance, and any that was missed',
    icon: Layers,
    text: 'Run a stacking check. List every position with its payment, frequency and share of revenue, and say which overlap. Then look for recurring debits or large deposits that seem to be financing but are not tagged so, and propose corrections for them.',
  },
];

/** What a chat shows before its first message. */
export function Welcome({ onAsk }: { onAsk(text: string): Promise<void> }): ReactNode {
  const { bookId, canSend } = useChatScope();
  const models = useApi('/api/models').data?.models;
  const ask = useAction(onAsk);
  if (models?.length === 0) return <NoModel />;
  return (
    <div className="flex min-h-0 flex-1 overflow-y-auto">
      <div className="m-auto flex w-full max-w-3xl flex-col gap-6 p-4 sm:p-6">
        <div className="text-center">
          <p className="text-2xl font-semibold tracking-tight">
            {bookId ? 'Ask about this Book' : 'What shall we work out?'}
          </p>
          <p className="mx-auto mt-1.5 max-w-lg text-base text-muted-foreground">
            {bookId
              ? 'The agent computes its answers from the ledger and documents, and cites the rows that they rest on.'
              : 'The agent has a sandbox with Python. Attach files to analyse, or start from a Book’s Chat tab to ask about a borrower.'}
          </p>
        </div>
        {bookId && canSend && (
          <div className="grid gap-2 sm:grid-cols-2">
            {STARTERS.map(({ title, hint, icon: Icon, text }) => (
              <button
                key={title}
                type="button"
                disabled={ask.isPending}
                onClick={() => ask.mutate(text)}
                className="flex items-start gap-3 rounded-xl border p-3 text-left hover:bg-background"
              >
                <Icon className="mt-0.5 size-4 shrink-0 text-primary" />
                <span>
                  <span className="block font-medium">{title}</span>
                  <span className="text-muted-foreground">{hint}</span>
                </span>
              </button>
            ))}
          </div>
        )}
      </div>
    </div>
  );
}

function NoModel(): ReactNode {
  const isAdmin = useHasRole('admin');
  const connect = (
    <Link to="/settings/$section" params={{ section: 'models' }} className={buttonClass({ variant: 'primary' })}>
      Connect a model
    </Link>
  );
  return (
    <EmptyState icon={Plug} title="The chat needs a model" action={isAdmin && connect}>
      It works with Anthropic, OpenAI, Google, or a server of your own. Books work in full without one.
      {!isAdmin && ' Ask an admin to connect one in Settings.'}
    </EmptyState>
  );
}
