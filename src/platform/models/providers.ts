import type { LanguageModelV3, LanguageModelV3Middleware } from '@ai-sdk/provider';
import { compatibleModel } from './compatible.ts';
import type { Connection, Provider } from './connections.ts';
import { patientFetch } from './patience.ts';
import { picturesWithinLimits } from './pictures.ts';

const ADDRESSES: Record<Provider, string> = {
  anthropic: 'https://api.anthropic.com/v1',
  openai: 'https://api.openai.com/v1',
  google: 'https://generativelanguage.googleapis.com/v1beta',
  compatible: 'http://localhost:11434/v1',
};

/** Sizes that every current model of the provider has. A server that states a smaller one is believed. */
export const USUAL_WINDOWS: Record<Provider, number> = {
  anthropic: 200_000,
  openai: 256_000,
  google: 256_000,
  compatible: 128_000,
};

/** A bare host gets the provider's usual path. */
export function addressOf({ provider, url }: Connection): string {
  const address = new URL(url ?? ADDRESSES[provider]);
  if (address.pathname === '/') address.pathname = new URL(ADDRESSES[provider]).pathname;
  return address.href.replace(/\/+$/, '');
}

/** OpenAI and Google refuse a cap above a model's own, and stop at that by themselves. */
const withoutCap: LanguageModelV3Middleware = {
  specificationVersion: 'v3',
  transformParams: async ({ params }) => ({ ...params, maxOutputTokens: undefined }),
};

export async function connect(
  connection: Connection,
  middleware: LanguageModelV3Middleware[],
): Promise<LanguageModelV3> {
  const { defaultSettingsMiddleware, wrapLanguageModel } = await import('ai');
  const quirks: Partial<Record<Provider, LanguageModelV3Middleware[]>> = {
    // Otherwise OpenAI keeps every request for 30 days.
    openai: [withoutCap, defaultSettingsMiddleware({ settings: { providerOptions: { openai: { store: false } } } })],
    google: [withoutCap],
  };
  const model = await providerModel(connection);
  return wrapLanguageModel({
    model,
    middleware: [...middleware, picturesWithinLimits, ...(quirks[connection.provider] ?? [])],
  });
}

async function providerModel(connection: Connection): Promise<LanguageModelV3> {
  // Never undefined, or the client would send this server's own key to an organisation's address.
  const apiKey = connection.api_key ?? '';
  const settings = { baseURL: addressOf(connection), apiKey, fetch: await patientFetch(connection) };
  switch (connection.provider) {
    case 'anthropic':
      return (await import('@ai-sdk/anthropic')).createAnthropic(settings)(connection.model);
    case 'openai':
      return (await import('@ai-sdk/openai')).createOpenAI(settings).responses(connection.model);
    case 'google':
      return (await import('@ai-sdk/google')).createGoogleGenerativeAI(settings)(connection.model);
    case 'compatible':
      return compatibleModel(connection.model, settings);
  }
}
