import clsx from 'clsx';
import { FileSearch, Landmark, ListChecks, type LucideIcon, Scale } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Analytics, Parsed } from '../../api/types.ts';
import { TONES, type Tone } from '../../ui/badge.tsx';
import { labelOf, plural } from '../../ui/format.ts';
import { Unreconciled } from '../../ui/unreconciled.tsx';
import { useBook } from '../book-context.ts';
import { BookLink, type BookLinkProps } from '../book-link.tsx';
import { holdbackInWords } from './holdback.ts';

interface Verdict {
  tone: Tone;
  headline: string;
  detail: string;
  unreconciled?: boolean;
}

/** Four answers: does it fit, what does it owe, does it add up, is it genuine. */
export function Verdicts(): ReactNode {
  const { parsed, analytics } = useBook().data;
  return (
    <div className="computed grid gap-px overflow-hidden rounded-lg border bg-border sm:grid-cols-2 xl:grid-cols-4">
      <Answer icon={ListChecks} tab="decision" hash="buy-box" {...screeningVerdict(analytics)} />
      <Answer icon={Landmark} tab="overview" hash="debts" {...debtVerdict(analytics)} />
      <Answer icon={Scale} tab="documents" {...arithmeticVerdict(parsed)} />
      <Answer icon={FileSearch} tab="verification" {...tamperingVerdict(parsed)} />
    </div>
  );
}

function Answer({
  icon: Icon,
  tab,
  hash,
  tone,
  headline,
  detail,
  unreconciled,
}: Verdict & Pick<BookLinkProps, 'tab' | 'hash'> & { icon: LucideIcon }): ReactNode {
  const shape = 'flex items-center gap-3 bg-card px-4 py-3';
  const content = (
    <>
      <Icon className={clsx('size-9 shrink-0 rounded-lg p-2', TONES[tone])} />
      <span className="min-w-0">
        <span className="block font-semibold">
          {headline}
          <Unreconciled when={unreconciled} />
        </span>
        <span className="block text-xs text-muted-foreground">{detail}</span>
      </span>
    </>
  );
  return (
    <BookLink
      tab={tab}
      hash={hash}
      className={`${shape} -outline-offset-2 hover:bg-background`}
      fallback={<div className={shape}>{content}</div>}
    >
      {content}
    </BookLink>
  );
}

function screeningVerdict({ screening: { result, rules, condition } }: Analytics): Verdict {
  const count = (wanted: typeof result): number => rules.filter((rule) => rule.result === wanted).length;
  const unreconciled = rules.some((rule) => rule.unreconciled);
  const of = `of ${plural(rules.length, 'rule')}`;
  if (rules.length === 0)
    return { tone: 'neutral', headline: 'No buy box', detail: 'An admin can add rules in Settings' };
  if (condition) {
    const headline = {
      pass: 'Fits the buy box, for now',
      fail: 'Outside the buy box, for now',
      not_available: 'Buy box undecided',
    }[result];
    return {
      tone: 'warning',
      headline,
      detail: `${result === 'not_available' ? 'Undecided' : labelOf(result)}, ${condition}`,
      unreconciled,
    };
  }
  if (result === 'fail') {
    const [first, ...others] = rules.filter((rule) => rule.result === 'fail');
    const detail = `Fails: ${first?.label}${others.length > 0 ? `, and ${others.length} more` : ''}`;
    return { tone: 'danger', headline: 'Outside the buy box', detail, unreconciled };
  }
  if (result === 'pass')
    return { tone: 'positive', headline: 'Fits the buy box', detail: `${count('pass')} ${of} passed`, unreconciled };
  return {
    tone: 'neutral',
    headline: 'Buy box undecided',
    detail: `${count('not_available')} ${of} cannot be tested`,
    unreconciled,
  };
}

function debtVerdict({ debt, days_covered, unreconciled, ranges }: Analytics): Verdict {
  if (days_covered === 0)
    return { tone: 'neutral', headline: 'Debts unknown', detail: 'No bank statement has been read' };
  if (debt.active_positions === 0 && ranges.debt_payments.low !== ranges.debt_payments.high)
    return { tone: 'warning', headline: 'Possibly in debt', detail: 'See the open questions', unreconciled };
  if (debt.active_positions === 0)
    return { tone: 'positive', headline: 'No active debts found', detail: 'In the statements supplied', unreconciled };
  return {
    tone: debt.active_advances > 1 ? 'warning' : 'info',
    headline: plural(debt.active_positions, 'active position'),
    detail: `${plural(debt.active_advances, 'cash advance')} · ${holdbackInWords(debt)}`,
    unreconciled,
  };
}

function arithmeticVerdict({ accounts }: Parsed): Verdict {
  const statements = accounts.flatMap((account) => account.statements).filter(({ excluded }) => !excluded);
  const count = (wanted: boolean | null): number => statements.filter(({ reconciled }) => reconciled === wanted).length;
  const detail = `${count(true)} of ${plural(statements.length, 'statement')} reconciled`;
  if (statements.length === 0)
    return { tone: 'neutral', headline: 'Nothing to add up', detail: 'No statement has been read' };
  if (count(false) > 0) return { tone: 'warning', headline: 'Does not add up', detail };
  if (count(null) > 0) return { tone: 'neutral', headline: 'Some totals cannot be checked', detail };
  return { tone: 'positive', headline: 'Adds up to the cent', detail };
}

function tamperingVerdict({ tampering }: Parsed): Verdict {
  const count = (wanted: string): number => tampering.filter(({ risk }) => risk === wanted).length;
  const of = `of ${plural(tampering.length, 'document')}`;
  if (tampering.length === 0)
    return { tone: 'neutral', headline: 'Tampering not checked', detail: 'No document has been read' };
  if (count('high') > 0)
    return { tone: 'danger', headline: 'High risk of tampering', detail: `In ${count('high')} ${of}` };
  if (count('medium') > 0)
    return { tone: 'warning', headline: 'Signs of tampering', detail: `In ${count('medium')} ${of}` };
  if (count('unassessed') > 0) {
    return {
      tone: 'neutral',
      headline: 'Tampering not fully checked',
      detail: `${count('unassessed')} ${of} could not be assessed`,
    };
  }
  if (count('low') > 0)
    return { tone: 'neutral', headline: 'Minor signs only', detail: `Low tampering risk in ${count('low')} ${of}` };
  // Never green: finding nothing does not make a document genuine.
  return {
    tone: 'neutral',
    headline: 'No sign of tampering',
    detail: `${plural(tampering.length, 'document')} checked`,
  };
}
