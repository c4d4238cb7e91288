import type { z } from 'zod';
import type { Db } from '../database/tables.ts';

/** A kind of background work. Its name and payload are stored, so they outlive a release. */
export interface JobKind<Payload> {
  name: string;
  payload: z.ZodType<Payload>;
}

export interface NewJob<Payload> {
  organisationId: string | null;
  payload: Payload;
  /** Jobs of one kind and key run one at a time, and a new one replaces one that is still waiting. */
  key?: string;
  delayMs?: number;
  /** A worker that should have it if it is alive, as the one that holds a chat's sandbox. */
  preferredWorker?: string | null;
  /** What it is part of, such as a Book. A group's jobs can be cancelled together. */
  groupId?: string;
  /** Where jobs take turns, a group's smallest goes first. */
  size?: number;
}

export interface JobContext {
  id: string;
  /** Counted from 1. A later attempt follows an error or a crash, and may find some of the work done. */
  attempt: number;
  workerId: string;
  /** Aborts when the job is cancelled or another worker has taken it, or when this one is shutting down. */
  signal: AbortSignal;
  /** Throws unless this attempt still has the job. Inside a transaction, that holds until it commits. */
  assertHeld(db: Db): Promise<void>;
}

export interface JobHandler<Payload = unknown> {
  kind: JobKind<Payload>;
  /** How many one worker runs at once. */
  concurrency: number;
  maxAttempts: number;
  /** Organisations, and the groups in each, take turns. Otherwise the oldest job goes first. */
  takesTurns?: boolean;
  /** While this is true, its jobs wait and use up no attempts. */
  isPaused?(): boolean;
  /** Throwing retries the job with backoff. It runs at least once, so it must be safe to repeat. */
  run(payload: Payload, context: JobContext): Promise<void>;
  /** Called after the last attempt, also one that ended in a crash. */
  giveUp?(payload: Payload, error: unknown): Promise<void>;
}

/** Checks a handler against its kind's payload, and lets it stand in a list with others. */
export function jobHandler<Payload>(handler: JobHandler<Payload>): JobHandler {
  return handler;
}

export class JobLost extends Error {
  constructor() {
    super('This job was cancelled, or taken over by another worker');
  }
}
