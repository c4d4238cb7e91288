import { z } from 'zod';
import type { Route } from './route.ts';
import { seenSchema } from './versioned-write.ts';

type Json = Record<string, unknown>;

const errorSchema = z.object({ error: z.object({ code: z.string(), message: z.string() }) });
const BINARY = { type: 'string', format: 'binary' };
const UPLOADS = {
  raw: { 'application/octet-stream': { schema: BINARY } },
  multipart: {
    'multipart/form-data': {
      schema: { type: 'object', required: ['file'], properties: { file: { type: 'array', items: BINARY } } },
    },
  },
};

export function openApiDocument(routes: readonly Route[], version: string): Json {
  const paths: Record<string, Json> = {};
  for (const route of routes) {
    const path = route.path.replace('*}', '}');
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: operationOf(route) };
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Underwright', version, license: { name: 'MIT', identifier: 'MIT' } },
    paths,
    components: {
      schemas: { Error: jsonSchemaOf(errorSchema, 'output') },
      securitySchemes: {
        api_key: { type: 'http', scheme: 'bearer' },
        session: { type: 'apiKey', in: 'cookie', name: 'underwright.session_token' },
      },
    },
  };
}

function operationOf(route: Route): Json {
  const content = route.upload ? UPLOADS[route.upload] : bodyOf(route);
  const failure = { 'application/json': { schema: { $ref: '#/components/schemas/Error' } } };
  return {
    operationId: route.name,
    summary: route.summary,
    description: whoMayCall(route),
    tags: [route.name.split('.')[0]],
    security: securityOf(route),
    'x-role': route.access,
    'x-scope': route.scope,
    parameters: [...pathParameters(route), ...queryParameters(route)],
    ...(content && { requestBody: { required: Boolean(route.upload ?? route.body), content } }),
    responses: { ...successOf(route), default: { description: 'An error that names its cause', content: failure } },
  };
}

function whoMayCall({ access, scope }: Route): string {
  if (access === 'public') return 'Needs no sign-in.';
  if (scope === 'session') return `Needs the ${access} role, signed in: an API key is refused.`;
  return scope === 'any'
    ? `Needs the ${access} role.`
    : `Needs the ${access} role, and the ${scope} scope on an API key.`;
}

function bodyOf({ body, current, checksSeen }: Route): Json | undefined {
  if (!current && !checksSeen) return body && jsonContent(body, 'input');
  const schema = jsonSchemaOf(body ?? z.object({}), 'input');
  const properties = { ...schema.properties, ...jsonSchemaOf(seenSchema, 'input').properties };
  return { 'application/json': { schema: { ...schema, properties } } };
}

function securityOf({ access, scope }: Route): Json[] {
  if (access === 'public') return [];
  return scope === 'session' ? [{ session: [] }] : [{ api_key: [] }, { session: [] }];
}

function pathParameters({ path }: Route): Json[] {
  const names = [...path.matchAll(/\{(\w+)\*?\}/g)].map((match) => match[1]);
  return names.map((name) => ({ name, in: 'path', required: true, schema: { type: 'string' } }));
}

function queryParameters({ query }: Route): Json[] {
  if (!query) return [];
  const { properties = {}, required = [] } = jsonSchemaOf(query, 'input');
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: 'query',
    required: required.includes(name),
    schema,
  }));
}

function successOf({ reply, produces }: Route): Json {
  const redirect = produces === 'redirect' ? { 302: { description: 'A redirect' } } : null;
  if (reply) return { 200: { description: 'Done', content: jsonContent(reply, 'output') }, ...redirect };
  if (produces) return redirect ?? { 200: { description: 'Done', content: { [produces]: {} } } };
  return { 204: { description: 'Done' } };
}

function jsonContent(schema: z.ZodType, io: 'input' | 'output'): Json {
  return { 'application/json': { schema: jsonSchemaOf(schema, io) } };
}

function jsonSchemaOf(schema: z.ZodType, io: 'input' | 'output'): z.core.JSONSchema.BaseSchema {
  const { $schema: _dialect, ...json } = z.toJSONSchema(schema, { io, unrepresentable: 'any', override: loosen });
  return json;
}

/** Later versions add fields to replies. Long patterns and the bounds of a safe integer are only noise. */
function loosen({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  if (jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
  if (jsonSchema.format) delete jsonSchema.pattern;
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
}
