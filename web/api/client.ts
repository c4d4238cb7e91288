import type { ApiBody, ApiPath, ApiQuery, ApiReply, Method, PathParams } from '@server/http/client-types';
import { tabOrganisation } from './tab.ts';

export type { ApiBody, ApiPath, ApiQuery, ApiReply };

/** Its message is the server's own, and fit to show. */
export class ApiError extends Error {
  /** 0 when the server was not reached. */
  readonly status: number;
  readonly code: string | undefined;

  constructor(status: number, message: string, code?: string) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

/** Whether a write was refused because what it replaces had changed. */
export function isStale(error: unknown): boolean {
  return error instanceof ApiError && error.code === 'stale';
}

type Params<Path extends string> = unknown extends PathParams<Path> ? unknown : { params: PathParams<Path> };
type Body<Sent> = undefined extends Sent ? unknown : { body: Sent };
type Address<Verb extends Method, Path extends string> = Params<Path> & { query?: ApiQuery<Verb, Path> };
type Call<Verb extends Method, Path extends string> = Address<Verb, Path> &
  Body<ApiBody<Verb, Path>> & {
    signal?: AbortSignal;
    /** The edited fields as they were shown. The write is refused if one has changed since. */
    seen?: object;
  };

/** A call's options may be left out when none of them is required. */
export type CallArguments<Verb extends Method, Path extends string> =
  Record<never, never> extends Call<Verb, Path> ? [call?: Call<Verb, Path>] : [call: Call<Verb, Path>];

interface UntypedCall {
  params?: Record<string, string>;
  query?: Record<string, unknown>;
  body?: object;
  seen?: object;
  signal?: AbortSignal;
}

function addressOf(path: string, { params = {}, query = {} }: UntypedCall): string {
  const filled = path.replace(/\{(\w+)(\*?)\}/g, (_whole, name: string, rest: string) => {
    const encoded = encodeURIComponent(params[name] ?? '');
    return rest ? encoded.replaceAll('%2F', '/') : encoded;
  });
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== '');
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return search ? `${filled}?${search}` : filled;
}

/** For links, images and streams. */
export function apiUrl<Path extends ApiPath<'GET'>>(path: Path, ...[call]: CallArguments<'GET', Path>): string {
  const { params, query } = (call ?? {}) as UntypedCall;
  return addressOf(path, { params, query: { ...query, organisation: tabOrganisation() ?? undefined } });
}

/** `fetch` in this tab's organisation, where any failure is an `ApiError`. */
export async function request(url: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const headers = new Headers(init?.headers);
  const organisation = tabOrganisation();
  if (organisation) headers.set('x-organisation', organisation);
  const response = await fetch(url, { ...init, headers }).catch((error: unknown) => {
    if (init?.signal?.aborted) throw error;
    throw new ApiError(0, 'The server cannot be reached. Check your connection, and that the server is running.');
  });
  if (response.ok) return response;
  const reply: { error?: { code?: string; message?: string } } | null = await response.json().catch(() => null);
  const { code, message = `The server answered ${response.status}. Try again.` } = reply?.error ?? {};
  throw new ApiError(response.status, message, code);
}

async function replyOf<Reply>(url: string, init: RequestInit): Promise<Reply> {
  const response = await request(url, init);
  return response.status === 204 ? (undefined as Reply) : response.json();
}

let lastWrite: { key: string; reply: Promise<unknown> } | null = null;

/** A write that repeats the one still under way shares its reply, so an impatient second press acts once. */
export function send<Reply>(method: Method, path: string, call: UntypedCall = {}): Promise<Reply> {
  const { seen, signal } = call;
  const url = addressOf(path, call);
  const body = JSON.stringify(seen ? { ...call.body, seen } : call.body);
  const init = { method, signal, ...(body && { body, headers: { 'content-type': 'application/json' } }) };
  if (method === 'GET' || signal) return replyOf(url, init);

  const key = `${method} ${url} ${body}`;
  if (lastWrite?.key !== key) {
    const reply: Promise<unknown> = replyOf(url, init).finally(() => {
      if (lastWrite?.reply === reply) lastWrite = null;
    });
    lastWrite = { key, reply };
  }
  return lastWrite.reply as Promise<Reply>;
}

type Caller<Verb extends Method> = <Path extends ApiPath<Verb>>(
  path: Path,
  ...call: CallArguments<Verb, Path>
) => Promise<ApiReply<Verb, Path>>;

function caller<Verb extends Method>(method: Verb): Caller<Verb> {
  return (path, ...[call]) => send(method, path, call as UntypedCall);
}

/** The server's routes, typed by method and path: `api.patch('/api/books/{id}', { params: { id }, body })`. */
export const api = {
  get: caller('GET'),
  post: caller('POST'),
  put: caller('PUT'),
  patch: caller('PATCH'),
  delete: caller('DELETE'),

  /** Posts the multipart field `file`. */
  upload<Path extends ApiPath<'POST'>>(
    path: Path,
    call: Address<'POST', Path> & { files: File[] },
  ): Promise<ApiReply<'POST', Path>> {
    const body = new FormData();
    for (const file of call.files) body.append('file', file);
    return replyOf(addressOf(path, call as UntypedCall), { method: 'POST', body });
  },

  putBytes<Path extends ApiPath<'PUT'>>(
    path: Path,
    call: Address<'PUT', Path> & { bytes: Blob },
  ): Promise<ApiReply<'PUT', Path>> {
    return replyOf(addressOf(path, call as UntypedCall), { method: 'PUT', body: call.bytes });
  },
};

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
