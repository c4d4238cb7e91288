import type { LanguageModelV3Middleware, LanguageModelV3StreamPart, LanguageModelV3Usage } from '@ai-sdk/provider';
import { z } from 'zod';
import type { Db } from '../database/tables.ts';
import { AppError } from '../errors.ts';
import type { Platform } from '../platform.ts';
import { readSetting, type Setting } from '../settings.ts';
import { timestamp } from '../time.ts';
import { type Connection, idOf, type Prices } from './connections.ts';

export const usageSchema = z.object({
  input_tokens: z.number().describe('Cached ones included'),
  cached_tokens: z.number(),
  output_tokens: z.number(),
  cost: z.number().nullable().describe('In US dollars. Null when the model has no prices set'),
});
export type Usage = z.infer<typeof usageSchema>;

export const spendingSchema = usageSchema.extend({ model: z.string(), purpose: z.string(), calls: z.number() });
type Spending = z.infer<typeof spendingSchema>;

declare module '../database/tables.ts' {
  interface Tables {
    model_usage: Spending & { organisation_id: string; month: string };
  }
}

const capsSchema = z.object({
  monthly_dollars: z
    .number()
    .min(0)
    .nullable()
    .default(null)
    .describe('Needs prices on every model used. Null: no cap'),
  monthly_tokens: z.int().min(0).nullable().default(null).describe('Input and output together. Null: no cap'),
});
export const spendingCaps: Setting<typeof capsSchema> = { name: 'spending', schema: capsSchema };

export const NO_USAGE: Usage = { input_tokens: 0, cached_tokens: 0, output_tokens: 0, cost: null };

// What Anthropic adds for writing to its five-minute cache. The others report no such tokens.
const CACHE_WRITE_SURCHARGE = 0.25;

export function usageOf({ inputTokens, outputTokens }: LanguageModelV3Usage, prices: Prices | null): Usage {
  const { total: input = 0, cacheRead: cached = 0, cacheWrite: written = 0 } = inputTokens;
  const output = outputTokens.total ?? 0;
  const millionths =
    prices &&
    (input - cached + written * CACHE_WRITE_SURCHARGE) * prices.input +
      cached * (prices.cached_input ?? prices.input) +
      output * prices.output;
  const cost = millionths === null ? null : millionths / 1e6;
  return { input_tokens: input, cached_tokens: cached, output_tokens: output, cost };
}

export function addUsage(a: Usage, b: Usage): Usage {
  return {
    input_tokens: a.input_tokens + b.input_tokens,
    cached_tokens: a.cached_tokens + b.cached_tokens,
    output_tokens: a.output_tokens + b.output_tokens,
    cost: a.cost === null ? b.cost : a.cost + (b.cost ?? 0),
  };
}

/** By model and purpose, for this calendar month in UTC. */
export function spendingThisMonth(db: Db, organisationId: string): Promise<Spending[]> {
  return db
    .selectFrom('model_usage')
    .select(['model', 'purpose', 'calls', 'input_tokens', 'cached_tokens', 'output_tokens', 'cost'])
    .where('organisation_id', '=', organisationId)
    .where('month', '=', thisMonth())
    .orderBy('model')
    .orderBy('purpose')
    .execute();
}

export interface Payer {
  organisationId: string;
  /** What the calls are for, as the usage table shows it: `chat`, `reading`, `tagging`. */
  purpose: string;
}

/** Refuses a call once a cap is reached, and records what each call used. */
export function metering(platform: Platform, payer: Payer, connection: Connection): LanguageModelV3Middleware {
  // A failure here would pass for the model's, and the call would be made and paid for again.
  const record = (usage: LanguageModelV3Usage): Promise<void> =>
    recordUsage(platform.db, payer, idOf(connection), usageOf(usage, connection.prices)).catch((error: unknown) =>
      platform.log.error({ error }, 'a model call was not counted'),
    );
  return {
    specificationVersion: 'v3',
    async wrapGenerate({ doGenerate }) {
      await assertUnderCaps(platform, payer.organisationId, connection);
      const result = await doGenerate();
      await record(result.usage);
      return result;
    },
    async wrapStream({ doStream }) {
      await assertUnderCaps(platform, payer.organisationId, connection);
      const result = await doStream();
      const meter = new TransformStream<LanguageModelV3StreamPart, LanguageModelV3StreamPart>({
        async transform(part, controller) {
          if (part.type === 'finish') await record(part.usage);
          controller.enqueue(part);
        },
      });
      return { ...result, stream: result.stream.pipeThrough(meter) };
    },
  };
}

async function assertUnderCaps(platform: Platform, organisationId: string, connection: Connection): Promise<void> {
  const { monthly_dollars: dollars, monthly_tokens: tokens } = await readSetting(
    platform,
    organisationId,
    spendingCaps,
  );
  if (dollars === null && tokens === null) return;
  if (dollars !== null && !connection.prices) {
    throw new AppError(
      'forbidden',
      `A monthly spending cap is set, but ${idOf(connection)} has no prices. An admin can add them in Settings → Models.`,
    );
  }
  const spent = (await spendingThisMonth(platform.db, organisationId)).reduce<Usage>(addUsage, NO_USAGE);
  const reached = (cap: string): AppError =>
    new AppError(
      'forbidden',
      `This month’s model cap of ${cap} is reached. An admin can raise it in Settings → Models.`,
    );
  if (dollars !== null && (spent.cost ?? 0) >= dollars) throw reached(`$${dollars.toFixed(2)}`);
  if (tokens !== null && spent.input_tokens + spent.output_tokens >= tokens) {
    throw reached(`${tokens.toLocaleString('en-US')} tokens`);
  }
}

async function recordUsage(db: Db, { organisationId, purpose }: Payer, model: string, usage: Usage): Promise<void> {
  await db
    .insertInto('model_usage')
    .values({ organisation_id: organisationId, month: thisMonth(), model, purpose, calls: 1, ...usage })
    .onConflict((conflict) =>
      conflict.columns(['organisation_id', 'month', 'model', 'purpose']).doUpdateSet((row) => ({
        calls: row('model_usage.calls', '+', 1),
        input_tokens: row('model_usage.input_tokens', '+', usage.input_tokens),
        cached_tokens: row('model_usage.cached_tokens', '+', usage.cached_tokens),
        output_tokens: row('model_usage.output_tokens', '+', usage.output_tokens),
        ...(usage.cost !== null && { cost: row(row.fn.coalesce('model_usage.cost', row.lit(0)), '+', usage.cost) }),
      })),
    )
    .execute();
}

function thisMonth(): string {
  return timestamp().slice(0, 'YYYY-MM'.length);
}
