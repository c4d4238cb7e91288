import { operationsOf } from '../support/openapi.ts';

const ROLES = ['public', 'viewer', 'underwriter', 'admin'];

/** What a program written against the `released` OpenAPI document would find broken in the `current` one. */
export function breakingChanges(released, current) {
  const now = new Map(operationsOf(current).map((operation) => [`${operation.method} ${operation.path}`, operation]));
  return operationsOf(released).flatMap((old) => {
    const name = `${old.method} ${old.path}`;
    return now.has(name)
      ? operationBreaks(old, now.get(name)).map((fault) => `${name}: ${fault}`)
      : [`${name}: is gone`];
  });
}

function operationBreaks(old, now) {
  const faults = inputBreaks(parametersAsSchema(old), parametersAsSchema(now), 'query');
  if (ROLES.indexOf(now['x-role']) > ROLES.indexOf(old['x-role'])) faults.push('needs a higher role');
  if (![old['x-scope'], 'any'].includes(now['x-scope'])) faults.push('needs another scope');
  for (const [type, { schema }] of Object.entries(old.requestBody?.content ?? {})) {
    faults.push(...inputBreaks(schema, now.requestBody?.content[type]?.schema, 'body'));
  }
  for (const [status, { content = {} }] of Object.entries(old.responses)) {
    if (!now.responses[status]) faults.push(`no longer answers ${status}`);
    for (const [type, { schema = {} }] of Object.entries(content)) {
      const reply = now.responses[status]?.content?.[type];
      faults.push(...outputBreaks(schema, reply && (reply.schema ?? {}), 'reply'));
    }
  }
  return faults;
}

function parametersAsSchema({ parameters }) {
  const properties = Object.fromEntries(parameters.map(({ name, schema }) => [name, schema]));
  return { type: 'object', properties, required: parameters.filter((each) => each.required).map(({ name }) => name) };
}

const optionsOf = (schema) => schema.oneOf ?? schema.anyOf ?? [schema];
const valuesOf = (schema) => schema.enum ?? ('const' in schema ? [schema.const] : null);

/** Each of the old schema's options must live on in one of the new one's. */
function compareOptions(old, now, path, compare) {
  if (!now) return [`${path} is gone`];
  return optionsOf(old).flatMap((option) => {
    const alike = optionsOf(now).filter(({ type }) => String(type) === String(option.type));
    const attempts = alike.map((candidate) => compare(option, candidate, path)).sort((a, b) => a.length - b.length);
    return attempts[0] ?? [`${path} is no longer ${option.type}`];
  });
}

function partBreaks(old, now, path, breaks) {
  const lost = valuesOf(now) ? (valuesOf(old) ?? []).filter((value) => !valuesOf(now).includes(value)) : [];
  return [
    ...lost.map((value) => `${path} lost the value ${value}`),
    ...Object.entries(old.properties ?? {}).flatMap(([name, part]) =>
      breaks(part, now.properties?.[name], `${path}.${name}`),
    ),
    ...(old.items ? breaks(old.items, now.items, `${path}[]`) : []),
  ];
}

function inputBreaks(old, now, path) {
  return compareOptions(old, now, path, (before, after) => [
    ...(after.required ?? [])
      .filter((name) => !before.required?.includes(name))
      .map((name) => `${path}.${name} is now required`),
    ...['maxLength', 'maxItems', 'maximum']
      .filter((bound) => after[bound] < (before[bound] ?? Infinity))
      .map((bound) => `${path} has a lower ${bound}`),
    ...partBreaks(before, after, path, inputBreaks),
  ]);
}

function outputBreaks(old, now, path) {
  const mayBeNull = (schema) => optionsOf(schema).some(({ type }) => type === 'null');
  if (now && mayBeNull(now) && !mayBeNull(old)) return [`${path} may now be null`];
  return compareOptions(old, now, path, (before, after) => [
    ...(before.required ?? [])
      .filter((name) => !after.required?.includes(name))
      .map((name) => `${path}.${name} may now be absent`),
    ...partBreaks(before, after, path, outputBreaks),
  ]);
}
