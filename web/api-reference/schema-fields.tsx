import type { ReactNode } from 'react';
import { Disclosure } from '../ui/layout.tsx';
import type { Schema } from './operations.ts';

const optionsOf = (schema: Schema): Schema[] | undefined => schema.anyOf ?? schema.oneOf;

/** What an array or a record holds. */
function memberOf({ items, additionalProperties }: Schema): Schema | undefined {
  return [items, additionalProperties].find((member) => typeof member === 'object');
}

function typeOf(schema: Schema): string {
  const member = memberOf(schema);
  const options =
    optionsOf(schema)?.map(typeOf) ??
    (schema.const === undefined ? schema.enum : [schema.const])?.map((value) => JSON.stringify(value));
  if (options) return [...new Set(options)].join(' | ');
  if (member && !schema.properties) return `${schema.type === 'array' ? 'list' : 'map'} of ${typeOf(member)}`;
  return schema.format ?? [schema.type ?? 'any'].flat().join(' | ');
}

/** The object shapes that a value can take, looking through lists, maps and unions. */
function shapesOf(schema: Schema): Schema[] {
  if (schema.properties) return [schema];
  return (optionsOf(schema) ?? [memberOf(schema) ?? []].flat()).flatMap(shapesOf);
}

/** The least that a request must send. */
export function exampleOf(schema: Schema): unknown {
  const [option] = optionsOf(schema) ?? [];
  if (option) return exampleOf(option);
  if (schema.properties)
    return Object.fromEntries(
      (schema.required ?? []).map((name) => [name, exampleOf(schema.properties?.[name] ?? {})]),
    );
  const byType: Record<string, unknown> = { number: 1, integer: 1, boolean: true, object: {} };
  if (schema.type === 'array') return [exampleOf(memberOf(schema) ?? {})];
  return schema.const ?? schema.enum?.[0] ?? byType[String(schema.type)] ?? '…';
}

export function SchemaFields({ schema }: { schema: Schema }): ReactNode {
  const shapes = shapesOf(schema);
  return shapes.map((shape, index) => {
    const fields = Object.entries(shape.properties ?? {});
    const name = String(fields.find(([, field]) => field.const !== undefined)?.[1].const ?? `Form ${index + 1}`);
    const list = (
      <div key={name} className="mt-1 flex flex-col gap-1.5 border-l pl-3">
        {fields.map(([field, value]) => (
          <FieldView key={field} name={field} schema={value} optional={!shape.required?.includes(field)} />
        ))}
      </div>
    );
    return shapes.length === 1 ? (
      list
    ) : (
      <Disclosure key={name} summary={<code className="text-xs/5">{name}</code>} className="mt-1 pl-3">
        {list}
      </Disclosure>
    );
  });
}

function FieldView({ name, schema, optional }: { name: string; schema: Schema; optional: boolean }): ReactNode {
  const line = (
    <span className="min-w-0 wrap-anywhere">
      <code className="text-xs font-semibold">{name}</code>{' '}
      <span className="text-xs text-muted-foreground">
        {typeOf(schema)}
        {optional && ', optional'}
        {schema.default !== undefined && typeof schema.default !== 'object' && `, default ${schema.default}`}
      </span>
      {schema.description && <span className="block">{schema.description}</span>}
    </span>
  );
  if (shapesOf(schema).length === 0) return line;
  return (
    <Disclosure summary={line}>
      <SchemaFields schema={schema} />
    </Disclosure>
  );
}
