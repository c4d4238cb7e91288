/** Every operation of an OpenAPI document, with its method and path. */
export function operationsOf(document) {
  return Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ ...operation, method: method.toUpperCase(), path })),
  );
}

const BY_FORMAT = { email: 'someone@example.com', date: '2026-01-15', uri: 'https://example.com/' };

/** The least value that a JSON schema takes. `known` gives values by property name. */
export function exampleOf(schema, known = {}) {
  if ('const' in schema) return schema.const;
  if (schema.enum) return schema.enum[0];
  const [option] = schema.oneOf ?? schema.anyOf ?? [];
  if (option) return exampleOf(option, known);
  switch (schema.type) {
    case 'object':
      return Object.fromEntries(
        (schema.required ?? []).map((name) => [name, known[name] ?? exampleOf(schema.properties[name], known)]),
      );
    case 'array':
      return Array.from({ length: schema.minItems ?? 0 }, () => exampleOf(schema.items, known));
    case 'string':
      return BY_FORMAT[schema.format] ?? 'x'.repeat(schema.minLength || 1);
    case 'boolean':
      return true;
    default:
      return schema.minimum ?? 1;
  }
}
