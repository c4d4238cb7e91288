import type { Context } from 'hono';
import type { z } from 'zod';
import type { ReaderPool } from '../documents/pool/reader-pool.ts';
import type { Actor, Role, Scope } from '../identity/actor.ts';
import type { AuditNote } from '../identity/audit.ts';
import type { SignIn } from '../identity/sign-in.ts';
import type { NamedContent } from '../platform/blobs/content.ts';
import type { Platform } from '../platform/platform.ts';
import type { Fields } from '../platform/stale.ts';
import type { Sandboxes } from '../sandbox/sandbox.ts';

export interface Services {
  platform: Platform;
  readers: ReaderPool;
  sandboxes: Sandboxes;
  signIn: SignIn;
  /** Aborts when the server begins to shut down. */
  draining: AbortSignal;
}

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

/** The least role that may call a route. A `public` route sees to its own checks. */
export type Access = Role | 'public';

/** The names in braces. One that ends in `*` takes the rest of the path, slashes included. */
export type PathParams<Path extends string> = Path extends `${string}{${infer Name}}${infer Rest}`
  ? Record<Name extends `${infer Bare}*` ? Bare : Name, string> & PathParams<Rest>
  : unknown;

type Output<Schema> = Schema extends z.ZodType ? z.output<Schema> : undefined;

export interface Call<Path extends string, Who extends Access, Query, Body> extends Services {
  actor: Who extends 'public' ? Actor | null : Actor;
  params: PathParams<Path>;
  query: Output<Query>;
  body: Output<Body>;
  /** The edited fields as the caller last read them, if it said. A route's `current` checks them. */
  seen: Fields | undefined;
  /** Adds to this call's entry in the audit log. */
  audit(note: AuditNote): void;
  /** What a route with `upload` was sent: at least one. A `raw` body is one file with no name. They last as long as the call. */
  files: [NamedContent, ...NamedContent[]];
  /** The origin that people use for this server, for links that leave the page. */
  origin: string;
  http: Context;
}

/** What a route is to its callers. The OpenAPI document and the web app's types are both made from it. */
export interface RouteContract<
  Verb extends Method = Method,
  Path extends string = string,
  Query = z.ZodObject | undefined,
  Body = z.ZodType | undefined,
  Reply = z.ZodType | undefined,
> {
  /** `area.verb`: the operation's id, and its action in the audit log. */
  name: string;
  method: Verb;
  path: Path;
  summary: string;
  /** The scope that an API key needs. `session` refuses keys; `any` takes all. */
  scope: Scope | 'session' | 'any';
  query?: Query;
  /** JSON. */
  body?: Body;
  /** In place of JSON: the multipart field `file`, repeatable, or the body itself. */
  upload?: 'multipart' | 'raw';
  /** The most that one upload may hold, where that is less than the usual 256. */
  uploadMegabytes?: number;
  /** JSON; cents become currency units. Without it the handler returns a `Response`, or nothing for 204. */
  reply?: Reply;
  /** The media type of such a `Response`, or `redirect`. */
  produces?: string;
  /** Changes are always audited. Set this on a GET that shows a borrower's data, or false on a POST that only asks. */
  audit?: boolean;
  /** In place of `current`: the handler checks `seen` in its own transaction, since others write there too. */
  checksSeen?: true;
}

export interface Route<
  Verb extends Method = Method,
  Path extends string = string,
  Query = z.ZodObject | undefined,
  Body = z.ZodType | undefined,
  Reply = z.ZodType | undefined,
> extends RouteContract<Verb, Path, Query, Body, Reply> {
  access: Access;
  current?(call: never): object | Promise<object>;
  handle(call: never): unknown;
}

type Result<Reply> = Reply extends z.ZodType ? z.output<Reply> | Response : unknown;

export function route<
  Verb extends Method,
  Path extends string,
  Who extends Access,
  Query extends z.ZodObject | undefined = undefined,
  Body extends z.ZodType | undefined = undefined,
  Reply extends z.ZodType | undefined = undefined,
>(
  definition: RouteContract<Verb, Path, Query, Body, Reply> & {
    access: Who;
    /** What this write would replace, as callers read it. With it, a write whose `seen` differs is refused as stale. */
    current?(call: Call<Path, Who, Query, Body>): object | Promise<object>;
    handle(call: Call<Path, Who, Query, Body>): NoInfer<Result<Reply> | Promise<Result<Reply>>>;
  },
): Route<Verb, Path, Query, Body, Reply> {
  return definition;
}
