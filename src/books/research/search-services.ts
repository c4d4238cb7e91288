import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { type Env, parseEnv } from '../../platform/config.ts';
import { AppError } from '../../platform/errors.ts';
import { SECOND } from '../../platform/time.ts';
import { getJson, type JsonRequest } from './get-json.ts';
import type { ResearchSettings } from './settings.ts';

/** One result, as the service gave it: its text may hold markup, and its address may be anything. */
export interface Hit {
  title: string;
  url: string;
  excerpt: string;
  date: string | null;
}

export interface SearchService {
  name: string;
  search(query: string, signal?: AbortSignal): Promise<Hit[]>;
}

const text = z.string().catch('');
const date = z.string().nullable().catch(null);

const searxngReply = z.object({
  results: z.array(z.object({ url: text, title: text, content: text, publishedDate: date })),
  unresponsive_engines: z.array(z.array(z.string())).catch([]),
});

const braveReply = z.object({
  type: z.literal('search'),
  web: z
    .object({ results: z.array(z.object({ url: text, title: text, description: text, page_age: date })) })
    .nullish(),
});

const envSchema = z.object({ UNDERWRIGHT_BRAVE_URL: z.url({ protocol: /^https?$/ }).optional() });
const BRAVE_URL = 'https://api.search.brave.com';
const TOO_MANY_REQUESTS = 429;

export function openSearchService(settings: ResearchSettings, env: Env): SearchService {
  const { service, url, allow_private, api_key } = settings;
  if (service === 'searxng' && url) return searxng(url, allow_private);
  if (service === 'brave' && api_key) return brave(api_key, parseEnv(envSchema, env).UNDERWRIGHT_BRAVE_URL);
  throw new AppError('conflict', 'Web research is off. An admin can connect a search service in Settings.');
}

function searxng(address: string, allowPrivate: boolean): SearchService {
  const name = 'SearXNG';
  return {
    name,
    async search(query, signal) {
      const url = new URL(address);
      url.pathname = `${url.pathname.replace(/\/(?:search\/?)?$/, '')}/search`;
      url.search = new URLSearchParams({ q: query, format: 'json' }).toString();
      const hints = { 403: 'Add `json` to `search.formats` in its settings.yml.' };
      const { results, unresponsive_engines } = await ask(name, { url, allowPrivate, signal }, searxngReply, hints);
      // With its engines down it still answers 200, and that must not read as a clean record.
      if (results.length === 0 && unresponsive_engines.length > 0) {
        const engines = unresponsive_engines
          .map((engine) => engine.join(': '))
          .join(', ')
          .slice(0, 200);
        throw new AppError('upstream_failed', `SearXNG got no answer from its engines (${engines}). Try again later.`);
      }
      return results.map(({ url, title, content, publishedDate }) => ({
        url,
        title,
        excerpt: content,
        date: publishedDate,
      }));
    },
  };
}

/** The server's operator may send these calls through a gateway of their own, wherever that is. */
function brave(key: string, gateway: string | undefined): SearchService {
  const name = 'Brave Search';
  return {
    name,
    async search(query, signal) {
      const url = new URL('/res/v1/web/search', gateway ?? BRAVE_URL);
      url.search = new URLSearchParams({ q: query, count: '20' }).toString();
      const request = { url, headers: { 'x-subscription-token': key }, allowPrivate: gateway !== undefined, signal };
      const badKey = 'Check the API key in Settings.';
      const { web } = await ask(name, request, braveReply, { 401: badKey, 403: badKey, 422: badKey });
      return (web?.results ?? []).map(({ url, title, description, page_age }) => ({
        url,
        title,
        excerpt: description,
        date: page_age,
      }));
    },
  };
}

async function ask<Schema extends z.ZodType>(
  name: string,
  request: JsonRequest,
  schema: Schema,
  hints: Record<number, string>,
): Promise<z.output<Schema>> {
  let { status, body } = await getJson(request);
  // The smallest plans allow one query a second.
  if (status === TOO_MANY_REQUESTS) {
    await sleep(1.2 * SECOND, undefined, { signal: request.signal });
    ({ status, body } = await getJson(request));
  }
  const reply = schema.safeParse(body);
  if (status === 200 && reply.success) return reply.data;
  throw new AppError('upstream_failed', `${name} ${failureOf(status, hints)}`);
}

function failureOf(status: number, hints: Record<number, string>): string {
  if (status === 200) return 'did not answer with search results. Check its address in Settings.';
  if (status === TOO_MANY_REQUESTS) return 'refused more searches for now. Try again later.';
  if (status >= 300 && status < 400) return 'redirected the search. Enter its final address in Settings.';
  return `answered with status ${status}. ${hints[status] ?? 'Try again later.'}`;
}
