import { readSetting } from '../../platform/settings.ts';
import { MINUTE } from '../../platform/time.ts';
import { type TurnLimits, turnLimits } from '../limits.ts';
import type { Ending, Outcome } from '../messages.ts';
import { runCall } from '../tools/run-call.ts';
import { askModel } from './ask-model.ts';
import type { Answer } from './read-answer.ts';
import type { Turn } from './turn.ts';

const MAX_SAME_FAILURES = 4;

/** Asks the model and runs the tools that it calls, until it answers in text alone or a limit is reached. */
export async function runLoop(turn: Turn): Promise<Ending> {
  const limits = await readSetting(turn.platform, turn.chat.organisation_id, turnLimits);
  const startedAt = Date.now();
  const failures = new FailureStreak();

  for (;;) {
    const answer = await askModel(turn);
    if (answer.calls.length === 0) return endingOf(answer);

    for (const call of answer.calls) {
      const { failed } = await runCall(turn, call);
      failures.note(failed ? JSON.stringify([call.name, call.input]) : null);
    }
    turn.signal.throwIfAborted();

    if (failures.length >= MAX_SAME_FAILURES) {
      return {
        reason: 'repeating',
        message: `Paused, because the same step failed ${failures.length} times in a row.`,
      };
    }
    const limit = limitReached(limits, turn.reply.outcome, Date.now() - startedAt);
    if (limit) return limit;
  }
}

function endingOf({ finish, text }: Answer): Ending {
  if (finish === 'length') return { reason: 'cut_off', message: 'The reply reached the model’s limit on length.' };
  if (finish === 'broken') return { reason: 'cut_off', message: 'The reply broke off before its end.' };
  if (finish === 'refused')
    return { reason: 'failed', message: 'The model’s provider declined to answer. Try other words.' };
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

/** Counts how often the very same call has just failed. */
class FailureStreak {
  length = 0;
  #call: string | null = null;

  note(failedCall: string | null): void {
    if (failedCall !== this.#call) this.length = 0;
    if (failedCall !== null) this.length++;
    this.#call = failedCall;
  }
}
