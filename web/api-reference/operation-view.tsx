import type { ReactNode } from 'react';
import { Badge, type Tone } from '../ui/badge.tsx';
import { CopyButton } from '../ui/button.tsx';
import { Disclosure } from '../ui/layout.tsx';
import type { Content, Operation } from './operations.ts';
import { exampleOf, SchemaFields } from './schema-fields.tsx';

const METHOD_TONES: Record<string, Tone> = {
  GET: 'info',
  POST: 'positive',
  PUT: 'warning',
  PATCH: 'warning',
  DELETE: 'danger',
};

export function OperationView({ operation }: { operation: Operation }): ReactNode {
  const { method, path, summary } = operation;
  const heading = (
    <span className="flex min-w-0 flex-wrap items-baseline gap-x-3">
      <Badge tone={METHOD_TONES[method]} className="w-14 justify-center">
        {method}
      </Badge>
      <code className="text-xs font-medium wrap-anywhere">{path}</code>
      <span className="text-muted-foreground">{summary}</span>
    </span>
  );
  return (
    <Disclosure summary={heading} className="px-4 py-2">
      <Details operation={operation} />
    </Disclosure>
  );
}

function accessOf({ 'x-role': role, 'x-scope': scope }: Operation): string {
  if (role === 'public') return 'Needs no key.';
  if (scope === 'session') return `Needs the ${role} role, and the sign-in cookie: keys are refused.`;
  return `Needs the ${role} role${scope === 'any' ? '' : `, and a key with the ${scope} scope`}.`;
}

function curlOf({ method, path, requestBody, 'x-role': role, 'x-scope': scope }: Operation): string {
  const content = requestBody?.content ?? {};
  const json = content['application/json']?.schema;
  const parts = [
    `curl${method === 'GET' ? '' : ` -X ${method}`} '${location.origin}${path}'`,
    role !== 'public' && (scope === 'session' ? '-b cookies.txt' : '-H "Authorization: Bearer $KEY"'),
    json && `-H 'Content-Type: application/json' -d '${JSON.stringify(exampleOf(json))}'`,
    content['multipart/form-data'] && '-F file=@statement.pdf',
    content['application/octet-stream'] && '--data-binary @file',
  ];
  return parts.filter(Boolean).join(' \\\n  ');
}

function Details({ operation }: { operation: Operation }): ReactNode {
  const { parameters, requestBody, responses } = operation;
  const query = parameters.filter((parameter) => parameter.in === 'query');
  const curl = curlOf(operation);
  return (
    <div className="flex flex-col gap-3 py-3 sm:pl-5">
      <p>{accessOf(operation)}</p>
      <div className="flex items-start rounded-lg bg-muted p-1">
        <pre className="min-w-0 flex-1 p-2 text-xs whitespace-pre-wrap wrap-anywhere">{curl}</pre>
        <CopyButton text={curl} />
      </div>
      {query.length > 0 && (
        <div>
          <h3 className="font-semibold">Query</h3>
          <SchemaFields
            schema={{
              properties: Object.fromEntries(query.map(({ name, schema }) => [name, schema])),
              required: query.filter(({ required }) => required).map(({ name }) => name),
            }}
          />
        </div>
      )}
      {requestBody && <Body title="Body" content={requestBody.content} />}
      {Object.entries(responses).map(
        ([status, { content }]) =>
          status !== 'default' && <Body key={status} title={`Reply ${status}`} content={content} />,
      )}
    </div>
  );
}

function Body({ title, content = {} }: { title: string; content?: Content }): ReactNode {
  const [type = 'no content', { schema } = {}] = Object.entries(content)[0] ?? [];
  return (
    <div>
      <h3 className="font-semibold">
        {title} <span className="font-normal text-muted-foreground">{type}</span>
      </h3>
      {schema && <SchemaFields schema={schema} />}
    </div>
  );
}
