import { z } from 'zod';
import { type Env, parseEnv } from '../config.ts';
import type { Setting } from '../settings.ts';

export const providerSchema = z.enum(['anthropic', 'openai', 'google', 'compatible']);
export type Provider = z.infer<typeof providerSchema>;

const price = z.number().min(0).max(10_000);
const windowSchema = z.int().min(1024).max(100_000_000);
const timeoutSchema = z.number().min(0.01).max(1440);
const addressSchema = z.url({ protocol: /^https?$/, error: 'must be an http:// or https:// address' });

const pricesSchema = z
  .object({
    input: price,
    output: price,
    cached_input: price.nullable().default(null).describe('Null: the same as input'),
  })
  .describe('US dollars for a million tokens');
export type Prices = z.infer<typeof pricesSchema>;

export const connectionSchema = z.object({
  provider: providerSchema.describe('compatible: any server that speaks OpenAI’s Chat Completions'),
  model: z.string().trim().min(1).max(200).describe('The provider’s own id for it'),
  url: addressSchema.nullable().default(null).describe('Null: the provider’s own address'),
  api_key: z
    .string()
    .trim()
    .max(4000)
    .regex(/^[ -~]*$/, 'contains characters that a key cannot have')
    .nullable()
    .default(null),
  context_window: windowSchema
    .nullable()
    .default(null)
    .describe('In tokens. Null: what the server states, or the provider’s usual size'),
  vision: z.boolean().default(true).describe('Whether it accepts images'),
  prices: pricesSchema.nullable().default(null),
  timeout_minutes: timeoutSchema
    .nullable()
    .default(null)
    .describe('How long it may send nothing. Null: 30 for a compatible server, and 10 for the others'),
});
export type Connection = z.infer<typeof connectionSchema>;

const connectionsSchema = z.object({ connections: z.array(connectionSchema).default([]) });

/** The first is the organisation's default. */
export const storedConnections: Setting<typeof connectionsSchema> = {
  name: 'models',
  schema: connectionsSchema,
  secret: true,
};

export function idOf({ provider, model }: Pick<Connection, 'provider' | 'model'>): string {
  return `${provider}/${model}`;
}

const KEY_VARIABLES: Record<Provider, string[]> = {
  anthropic: ['ANTHROPIC_API_KEY'],
  openai: ['OPENAI_API_KEY'],
  google: ['GOOGLE_GENERATIVE_AI_API_KEY', 'GEMINI_API_KEY', 'GOOGLE_API_KEY'],
  compatible: ['OPENAI_COMPATIBLE_API_KEY', 'OPENAI_API_KEY'],
};

const envSchema = z
  .object({
    UNDERWRIGHT_MODEL: z
      .string()
      .regex(/^(anthropic|openai|google|compatible)\/.+/, 'must be anthropic/ID, openai/ID, google/ID or compatible/ID')
      .optional(),
    UNDERWRIGHT_MODEL_URL: addressSchema.optional(),
    UNDERWRIGHT_MODEL_WINDOW: z.coerce.number().pipe(windowSchema).optional(),
    UNDERWRIGHT_MODEL_TIMEOUT_MINUTES: z.coerce.number().pipe(timeoutSchema).optional(),
    UNDERWRIGHT_MODEL_VISION: z.stringbool().default(true),
    UNDERWRIGHT_MODEL_PRICES: z
      .string()
      .regex(/^[\d.]+(,[\d.]+){1,2}$/, 'must be dollars for a million tokens, as INPUT,OUTPUT or INPUT,OUTPUT,CACHED')
      .transform((text) => text.split(',').map(Number))
      .transform(([input, output, cached_input]) => ({ input, output, cached_input }) as z.input<typeof pricesSchema>)
      .pipe(pricesSchema)
      .optional(),
  })
  .refine((values) => !values.UNDERWRIGHT_MODEL?.startsWith('compatible/') || values.UNDERWRIGHT_MODEL_URL, {
    path: ['UNDERWRIGHT_MODEL_URL'],
    error: 'is needed for a compatible/ model, as in http://localhost:11434/v1',
  });

/** The model that the environment gives to every organisation. Fails if its variables are not valid. */
export function environmentConnection(env: Env): Connection | null {
  const values = parseEnv(envSchema, env);
  if (!values.UNDERWRIGHT_MODEL) return null;
  const [prefix, ...rest] = values.UNDERWRIGHT_MODEL.split('/');
  const provider = providerSchema.parse(prefix);
  return {
    provider,
    model: rest.join('/'),
    url: values.UNDERWRIGHT_MODEL_URL ?? null,
    api_key: KEY_VARIABLES[provider].map((name) => env[name]?.trim()).find(Boolean) ?? null,
    context_window: values.UNDERWRIGHT_MODEL_WINDOW ?? null,
    vision: values.UNDERWRIGHT_MODEL_VISION,
    prices: values.UNDERWRIGHT_MODEL_PRICES ?? null,
    timeout_minutes: values.UNDERWRIGHT_MODEL_TIMEOUT_MINUTES ?? null,
  };
}

export function keyVariableOf(provider: Provider): string {
  return KEY_VARIABLES[provider].join(' or ');
}
