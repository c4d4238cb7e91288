import { Link } from '@tanstack/react-router';
import { CalendarDays, FileText, Layers, Library, type LucideIcon, Plug, TrendingUp, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAction, useApi } from '../api/queries.ts';
import { useHasRole } from '../api/session.ts';
import { buttonClass } from '../ui/button.tsx';
import { EmptyState } from '../ui/states.tsx';
import { useChatScope } from './chat-context.ts';

interface Starter {
  title: string;
  hint: string;
  icon: LucideIcon;
  text: string;
}

const BOOK_STARTERS: Starter[] = [
  { title: 'Credit memo', hint: 'Revenue, liquidity, debts and risks, as a Word file', icon: FileText, text: '/memo' },
  { title: 'Revenue check', hint: 'Whether it is real, steady and as stated', icon: TrendingUp, text: '/revenue' },
  { title: 'Stacking check', hint: 'Every advance, and any that was missed', icon: Layers, text: '/stacking' },
  {
    title: 'Cash-flow heatmap',
    hint: 'The days on which money runs short',
    icon: CalendarDays,
    text: 'Draw a calendar heatmap of daily net cash flow. Mark the days that end below zero, and tell me when in the week and month cash is tightest.',
  },
];

const PORTFOLIO_STARTERS: Starter[] = [
  { title: 'Brokers', hint: 'Whose deals get approved', icon: Users, text: 'What is our approval rate by broker?' },
  {
    title: 'Other funders',
    hint: 'Which funders our applicants pay',
    icon: Layers,
    text: 'Which funders do our applicants pay most often, and how did those deals end?',
  },
];

const OPENINGS = {
  book: {
    title: 'Ask about this Book',
    about: 'The agent computes its answers from the ledger and documents, and cites the rows that they rest on.',
    starters: BOOK_STARTERS,
  },
  portfolio: {
    title: 'Ask about your portfolio',
    about: 'The agent can read every Book, with its offers, decisions and outcome. It changes none of them.',
    starters: PORTFOLIO_STARTERS,
  },
  neither: {
    title: 'What shall we work out?',
    about:
      'The agent has a sandbox with Python. Attach files to analyse, or start from a Book’s Chat tab to ask about a borrower.',
    starters: [],
  },
};

/** What a chat shows before its first message. */
export function Welcome({ onAsk }: { onAsk(text: string): Promise<void> }): ReactNode {
  const { bookId, portfolio, canSend } = useChatScope();
  const models = useApi('/api/models').data?.models;
  const ask = useAction(onAsk);
  if (models?.length === 0) return <NoModel />;
  const { title, about, starters } = OPENINGS[bookId ? 'book' : portfolio ? 'portfolio' : 'neither'];
  return (
    <div className="flex min-h-0 flex-1 overflow-y-auto">
      <div className="m-auto flex w-full max-w-3xl flex-col gap-6 p-4 sm:p-6">
        <div className="text-center">
          <p className="text-2xl font-semibold tracking-tight">{title}</p>
          <p className="mx-auto mt-1.5 max-w-lg text-base text-muted-foreground">{about}</p>
          {!bookId && !portfolio && canSend && (
            <Link to="/chats" search={{ portfolio: 'true' }} className={`${buttonClass({})} mt-4`}>
              <Library />
              Ask about all your Books
            </Link>
          )}
        </div>
        {starters.length > 0 && canSend && (
          <div className="grid gap-2 sm:grid-cols-2">
            {starters.map(({ title, hint, icon: Icon, text }) => (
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
