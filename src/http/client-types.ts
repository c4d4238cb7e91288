import type { z } from 'zod';
import type { InUnits } from '../ledger/currency-units.ts';
import type { Method, PathParams } from './route.ts';
import type { routes } from './routes/index.ts';

// The API as its callers see it. The web app's client is typed by these, so a changed route fails its build.

type AnyRoute = (typeof routes)[number];
type Find<Verb extends Method, Path> = Extract<AnyRoute, { method: Verb; path: Path }>;
type Sent<Schema> = [NonNullable<Schema>] extends [never] ? undefined : z.input<NonNullable<Schema>>;
type Received<Schema> = [NonNullable<Schema>] extends [never] ? undefined : InUnits<z.output<NonNullable<Schema>>>;

export type { InUnits, Method, PathParams };
export type ApiPath<Verb extends Method> = Extract<AnyRoute, { method: Verb }>['path'];
export type ApiQuery<Verb extends Method, Path> = Sent<Find<Verb, Path>['query']>;
export type ApiBody<Verb extends Method, Path> = Sent<Find<Verb, Path>['body']>;
export type ApiReply<Verb extends Method, Path> = Received<Find<Verb, Path>['reply']>;
