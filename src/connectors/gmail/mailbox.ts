import { setTimeout as sleep } from 'node:timers/promises';
import { AppError } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import { MINUTE, SECOND } from '../../platform/time.ts';
import { endGrant, type Grant, grantOf, type Owner, refreshGrant } from './accounts.ts';
import { explainFailure, failureOf, isPassing } from './failures.ts';
import { type GmailApi, gmailApi } from './google.ts';
import { paceOf } from './pace.ts';

/** What each call takes from the mailbox's quota. */
export const UNITS = { list: 5, headers: 20, message: 60, thread: 120, attachment: 20, label: 1 };

const MOST_TRIES = 4;
const LONGEST_WAIT_MS = 30 * SECOND;

type Request<Data> = (users: GmailApi['users']) => Promise<{ data: Data }>;

/** One person's mail. Calls are paced and tried again, and any failure is an `AppError` in plain words. */
export class Mailbox {
  readonly #platform: Platform;
  readonly #signal: AbortSignal | undefined;
  #grant: Grant;
  #refreshing: Promise<void> | null = null;

  static async open(platform: Platform, owner: Owner, signal?: AbortSignal): Promise<Mailbox> {
    const grant = await grantOf(platform, owner);
    const isFresh = grant.tokens.expiry_date > Date.now() + MINUTE;
    return new Mailbox(platform, isFresh ? grant : await refreshGrant(platform, grant), signal);
  }

  private constructor(platform: Platform, grant: Grant, signal: AbortSignal | undefined) {
    this.#platform = platform;
    this.#grant = grant;
    this.#signal = signal;
  }

  /** A call keeps its place while it backs off, so that those behind it do not add to the throttling. */
  call<Data>(units: number, request: Request<Data>): Promise<Data> {
    return paceOf(this.#grant.accountId).run(units, () => this.#persist(request), this.#signal);
  }

  async #persist<Data>(request: Request<Data>): Promise<Data> {
    let refreshed = false;
    for (let tries = 1; ; tries++) {
      const grant = this.#grant;
      const api = await gmailApi(this.#platform, grant.tokens.access_token, this.#signal);
      try {
        return (await request(api.users)).data;
      } catch (error) {
        this.#signal?.throwIfAborted();
        const failure = failureOf(error);
        if (failure.status === 401 && !refreshed) {
          refreshed = true;
          await this.#refresh(grant);
        } else if (failure.status === 401 || failure.reason === 'insufficientPermissions') {
          throw await endGrant(this.#platform, grant);
        } else {
          const wait = failure.retryAfterMs ?? SECOND * 2 ** (tries - 1) * (1 + Math.random() / 2);
          if (!isPassing(failure) || tries >= MOST_TRIES || wait > LONGEST_WAIT_MS) throw explainFailure(failure);
          await sleep(wait, null, { signal: this.#signal });
        }
      }
    }
  }

  /** Calls that were refused the same token share one refresh. */
  async #refresh(refused: Grant): Promise<void> {
    if (refused !== this.#grant) return;
    this.#refreshing ??= refreshGrant(this.#platform, refused).then((grant) => {
      this.#grant = grant;
      this.#refreshing = null;
    });
    await this.#refreshing;
  }
}

export interface Gathered<Item> {
  found: Item[];
  /** Says how many are missing and why; null when none is. */
  incomplete: string | null;
}

/** Reads each item. One that has been deleted is passed over; other failures are reported beside what was read. */
export async function gather<Input, Item>(
  inputs: Input[],
  read: (input: Input) => Promise<Item>,
): Promise<Gathered<Item>> {
  const found: Item[] = [];
  let missing = 0;
  let cause: AppError | null = null;
  for (let start = 0; start < inputs.length; start += 5) {
    // Once Gmail is refusing calls, more of them would only prolong it.
    if (cause) {
      missing += inputs.length - start;
      break;
    }
    for (const result of await Promise.allSettled(inputs.slice(start, start + 5).map(read))) {
      if (result.status === 'fulfilled') found.push(result.value);
      else if (!(result.reason instanceof AppError)) throw result.reason;
      else if (result.reason.code !== 'not_found') [cause, missing] = [result.reason, missing + 1];
    }
  }
  if (cause && found.length === 0) throw cause;
  return { found, incomplete: cause && `${missing} of ${inputs.length} could not be read. ${cause.message}` };
}
