import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { send } from '../api/client.ts';

/** The parts of JSON Schema that the server's document uses. */
export interface Schema {
  type?: string | string[];
  format?: string;
  description?: string;
  default?: unknown;
  const?: unknown;
  enum?: unknown[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
  items?: Schema | boolean;
  anyOf?: Schema[];
  oneOf?: Schema[];
}

export type Content = Record<string, { schema?: Schema }>;

interface Described {
  operationId: string;
  summary: string;
  tags: string[];
  'x-role': string;
  'x-scope': string;
  parameters: { name: string; in: string; required: boolean; schema: Schema }[];
  requestBody?: { content: Content };
  responses: Record<string, { description: string; content?: Content }>;
}

export type Operation = Described & { method: string; path: string };

export function useOperations(): UseQueryResult<Operation[]> {
  return useQuery({
    queryKey: ['/api/openapi.json'],
    staleTime: Number.POSITIVE_INFINITY,
    async queryFn() {
      const { paths } = await send<{ paths: Record<string, Record<string, Described>> }>('GET', '/api/openapi.json');
      return Object.entries(paths).flatMap(([path, methods]) =>
        Object.entries(methods).map(([method, operation]) => ({ ...operation, path, method: method.toUpperCase() })),
      );
    },
  });
}
