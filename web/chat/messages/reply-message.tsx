import { Brain, Info, Play, RefreshCw } from 'lucide-react';
import { memo, type ReactNode, use, useMemo } from 'react';
import { useAction } from '../../api/queries.ts';
import { Button, CopyButton, IconButton } from '../../ui/button.tsx';
import { formatNumber, plural } from '../../ui/format.ts';
import { Notice, Spinner } from '../../ui/states.tsx';
import { Tooltip } from '../../ui/tooltip.tsx';
import { useChatScope } from '../chat-context.ts';
import type { LiveReply } from '../follow-reply.ts';
import type { Ending, Figure, Outcome, Part } from '../types.ts';
import { sendMessage } from '../use-chat.ts';
import { withFigureMarks } from './figure-marks.tsx';
import { InlineFile } from './inline-file.tsx';
import { Markdown } from './markdown.tsx';
import { assetUrlsIn, isTool, SHOWN_ON_HOVER, textOf } from './parts.ts';
import { StepRow } from './step-row.tsx';
import { ToolRow } from './tool-row.tsx';
import { type Question, sendAgain } from './user-message.tsx';
import { VerdictsContext, verdictsIn } from './verdicts.tsx';

const CITATION = /\[((?:\\.|\[[^[\]]*\]|[^[\]\\])*)\]\(#cite:[^)]*\)/g;

interface ReplyMessageProps {
  question: Question;
  parts: Part[];
  /** Undefined while the turn runs. */
  outcome: Outcome | undefined;
  live: LiveReply | null;
  isLast: boolean;
}

export const ReplyMessage = memo(function ReplyMessage(props: ReplyMessageProps): ReactNode {
  const { parts, outcome, live } = props;
  const running = outcome === undefined;
  const verdicts = useMemo(() => verdictsIn(parts, running), [parts, running]);
  const withdrawn = parts.flatMap((part) => (part.type === 'data-withdrawn' ? part.data.parts : []));

  return (
    <article aria-label="Reply" aria-busy={running} className="group flex min-w-0 flex-col">
      <VerdictsContext value={verdicts}>
        {[...parts.entries()]
          .filter(([at]) => !withdrawn.includes(at))
          .map(([at, part]) => (
            <PartView key={at} at={at} part={part} active={running && at === parts.length - 1} live={live} />
          ))}
      </VerdictsContext>
      {running ? <Working last={parts.at(-1)} status={live?.status ?? null} /> : <Close {...props} outcome={outcome} />}
    </article>
  );
});

interface PartViewProps {
  at: number;
  part: Part;
  active: boolean;
  live: LiveReply | null;
}

function PartView({ at, part, active, live }: PartViewProps): ReactNode {
  const { figures } = use(VerdictsContext);
  if (isTool(part)) return <ToolRow part={part} printed={live?.printed[part.toolCallId]} />;
  if (part.type === 'text')
    return (
      <Markdown
        text={withFigureMarks(part.text, at, figures)}
        streaming={active}
        className="my-2 text-base leading-7"
      />
    );
  if (part.type === 'reasoning') {
    return (
      <StepRow icon={Brain} label={active ? 'Thinking' : 'Thought'} state={active ? 'running' : 'done'}>
        <Markdown text={part.text} streaming={active} className="p-3 text-muted-foreground" />
      </StepRow>
    );
  }
  if (part.type !== 'data-notice') return null;
  return (
    <p className="my-1 flex gap-2 text-muted-foreground">
      <Info className="mt-0.5 size-4 shrink-0" />
      {part.data.message}
    </p>
  );
}

/** Shown when nothing else on the screen says that the turn is alive. */
function Working({ last, status }: { last: Part | undefined; status: string | null }): ReactNode {
  const evident = last && 'state' in last && ['streaming', 'input-streaming', 'input-available'].includes(last.state);
  return (
    <p className="flex h-8 items-center gap-2 text-muted-foreground">
      {(status || !evident) && (
        <>
          <Spinner />
          <span className="truncate">{status ?? 'Working'}…</span>
        </>
      )}
    </p>
  );
}

function Close({ question, parts, outcome, isLast }: ReplyMessageProps & { outcome: Outcome }): ReactNode {
  const { id, canSend } = useChatScope();
  const regenerate = useAction(() => sendAgain(id, question));
  const text = textOf(parts);
  return (
    <>
      {filesNotShown(parts, text).map((url) => (
        <InlineFile key={url} url={url} />
      ))}
      <Untraced figures={verdictsIn(parts, false).figures} />
      {outcome.ending?.message && <EarlyEnd ending={outcome.ending} offerContinue={isLast && canSend} />}
      <div className={`-ml-1.5 flex items-center text-xs text-muted-foreground ${isLast ? '' : SHOWN_ON_HOVER}`}>
        {text && <CopyButton label="Copy the reply" text={text.replace(CITATION, '$1')} />}
        {isLast && canSend && (
          <IconButton
            icon={RefreshCw}
            label="Regenerate"
            busy={regenerate.isPending}
            onClick={() => regenerate.mutate()}
          />
        )}
        <Cost outcome={outcome} />
      </div>
    </>
  );
}

/** Also names those in a block of output, which have no mark of their own. */
function Untraced({ figures }: { figures: Figure[] }): ReactNode {
  const untraced = new Set(figures.flatMap(({ text, traced }) => (traced ? [] : text)));
  if (untraced.size === 0) return null;
  return (
    <Notice tone="warning" className="my-2">
      Not traced to any output, so do not rely on {untraced.size === 1 ? 'it' : 'them'}: {[...untraced].join('; ')}
    </Notice>
  );
}

/** What tools returned and the text does not already show. Of several saves under one name, only the last. */
function filesNotShown(parts: Part[], text: string): string[] {
  const outputs = parts.filter(isTool).map(({ output }) => output);
  const nameOf = (output: unknown, url: string): unknown =>
    output instanceof Object && 'name' in output && 'url' in output ? output.name : url;
  const latest = new Map(outputs.flatMap((output) => assetUrlsIn(output).map((url) => [nameOf(output, url), url])));
  const embedded = text.match(/!\[[^\]]*\]\([^)]*\)/g)?.join() ?? '';
  return [...new Set(latest.values())].filter((url) => !embedded.includes(url));
}

function EarlyEnd({ ending, offerContinue }: { ending: Ending; offerContinue: boolean }): ReactNode {
  const { id } = useChatScope();
  const go = useAction(() => sendMessage(id, { text: 'Continue.' }));
  const tone = ending.reason === 'failed' ? 'danger' : ending.reason === 'stopped' ? 'neutral' : 'warning';
  const action = offerContinue && (
    <Button size="sm" icon={Play} busy={go.isPending} onClick={() => go.mutate()}>
      Continue
    </Button>
  );
  return (
    <Notice tone={tone} action={action} className="my-2">
      {ending.message}
    </Notice>
  );
}

function Cost({ outcome: { model, rounds, usage } }: { outcome: Outcome }): ReactNode {
  if (model === null) return null;
  const name = model.slice(model.indexOf('/') + 1);
  const { input_tokens: input, cached_tokens: cached, output_tokens: output, cost } = usage;
  // A provider reports no usage for a call that was stopped or failed, and unknown is not zero.
  if (input + output === 0) return <span className="ml-1.5 truncate">{name}</span>;
  const facts = [name, plural(input + output, 'token')];
  if (cost !== null) facts.push(`$${cost.toFixed(cost < 0.1 ? 4 : 2)}`);
  const detail = `${plural(rounds, 'round')}: ${formatNumber(input)} tokens in (${formatNumber(cached)} cached), ${formatNumber(output)} out.`;
  return (
    <Tooltip content={cost === null ? `${detail} Add the model’s prices in Settings to see the cost.` : detail}>
      <span className="ml-1.5 truncate">{facts.join(' · ')}</span>
    </Tooltip>
  );
}
