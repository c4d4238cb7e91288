import type { LanguageModelV3, LanguageModelV3Middleware } from '@ai-sdk/provider';
import type { Connection, Provider } from './connections.ts';
import { imagesAfterToolResults } from './tool-images.ts';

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

export async function connect(
  connection: Connection,
  middleware: LanguageModelV3Middleware[],
): Promise<LanguageModelV3> {
  const { defaultSettingsMiddleware, wrapLanguageModel } = await import('ai');
  const quirks: Partial<Record<Provider, LanguageModelV3Middleware[]>> = {
    // Otherwise OpenAI keeps every request for 30 days.
    openai: [defaultSettingsMiddleware({ settings: { providerOptions: { openai: { store: false } } } })],
    compatible: [imagesAfterToolResults],
  };
  const model = await providerModel(connection);
  return wrapLanguageModel({ model, middleware: [...middleware, ...(quirks[connection.provider] ?? [])] });
}

async function providerModel(connection: Connection): Promise<LanguageModelV3> {
  // Never undefined, or the client would send this server's own key to an organisation's address.
  const settings = { baseURL: addressOf(connection), apiKey: connection.api_key ?? '' };
  switch (connection.provider) {
    case 'anthropic':
      return (await import('@ai-sdk/anthropic')).createAnthropic(settings)(connection.model);
    case 'openai':
      return (await import('@ai-sdk/openai')).createOpenAI(settings).responses(connection.model);
    case 'google':
      return (await import('@ai-sdk/google')).createGoogleGenerativeAI(settings)(connection.model);
    case 'compatible': {
      const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
      const features = { includeUsage: true, supportsStructuredOutputs: true };
      return createOpenAICompatible({ name: 'compatible', ...settings, ...features })(connection.model);
    }
  }
}
