import { readSetting } from '../../platform/settings.ts';
import { MINUTE } from '../../platform/time.ts';
import type { Ending, Outcome } from '../messages.ts';
import { askModel } from './ask-model.ts';
import { checkReply } from './check-reply.ts';
import { type TurnLimits, turnLimits } from './limits.ts';
import type { Answer, Call } from './read-answer.ts';
import { runCall } from './run-call.ts';
import type { Turn } from './turn.ts';

const MAX_SAME_FAILURES = 4;
const REPEATING: Ending = {
  reason: 'repeating',
  message: `Paused, because the same step failed ${MAX_SAME_FAILURES} times.`,
};
const NOT_RUN = 'Not run, because the same step kept failing.';

/** Asks the model and runs the tools that it calls, until it answers in text alone or a limit is reached. */
export async function runLoop(turn: Turn): Promise<Ending> {
  const { platform, chat, signal } = turn.situation;
  const limits = await readSetting(platform, chat.organisation_id, turnLimits);
  const startedAt = Date.now();
  const repeats = new RepeatGuard();
  let challenged = false;

  for (;;) {
    const answer = await askModel(turn);
    const challenge = await checkReply(turn);
    const limit = (): Ending | null => limitReached(limits, turn.reply.outcome, Date.now() - startedAt);

    if (answer.calls.length === 0) {
      if (!challenge || challenged || answer.finish !== 'complete' || limit()) return endingOf(answer);
      challenged = true;
      turn.transcript.add(challenge);
      turn.reply.notice('Some amounts above were not computed, so the agent was asked to check them.');
    }
    for (const call of answer.calls) {
      const { failed } = await runCall(turn, repeats.stuck ? { ...call, fault: NOT_RUN } : call);
      repeats.note(call, failed);
    }
    signal.throwIfAborted();

    const ending = repeats.stuck ? REPEATING : limit();
    if (ending) return ending;
  }
}

function endingOf({ finish, text }: Answer): Ending {
  if (finish === 'length') return { reason: 'cut_off', message: 'The reply reached the model’s limit on length.' };
  if (finish === 'broken') return { reason: 'cut_off', message: 'The reply broke off before its end.' };
  if (finish === 'refused')
    return { reason: 'failed', message: 'The model’s provider declined to answer. Try rephrasing your message.' };
  if (!text) return { reason: 'cut_off', message: 'The model ended its turn without a reply.' };
  return { reason: 'answered', message: null };
}

function limitReached(limits: TurnLimits, { rounds, usage }: Outcome, elapsedMs: number): Ending | null {
  const paused = (reason: Ending['reason'], most: number, unit: string): Ending => ({
    reason,
    message: `Paused at the limit of ${most.toLocaleString('en-US')} ${unit} for one turn.`,
  });
  const tokens = usage.input_tokens - usage.cached_tokens + usage.output_tokens;
  if (rounds >= limits.max_rounds) return paused('round_limit', limits.max_rounds, 'rounds');
  if (elapsedMs >= limits.max_minutes * MINUTE) return paused('time_limit', limits.max_minutes, 'minutes');
  return tokens >= limits.max_tokens ? paused('token_limit', limits.max_tokens, 'tokens') : null;
}

/** Counts how often each very same call has failed. A call that succeeds for the first time may have cured them. */
class RepeatGuard {
  stuck = false;
  readonly #failures = new Map<string, number>();
  readonly #succeeded = new Set<string>();

  note({ name, input }: Call, failed: boolean): void {
    const call = JSON.stringify([name, input]);
    if (failed) {
      const count = (this.#failures.get(call) ?? 0) + 1;
      this.#failures.set(call, count);
      this.stuck ||= count >= MAX_SAME_FAILURES;
    } else if (!this.#succeeded.has(call)) {
      this.#succeeded.add(call);
      this.#failures.clear();
    }
  }
}
