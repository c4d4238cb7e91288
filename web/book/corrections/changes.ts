/** The fields of `after` that differ from `before`, so that a correction records only what a person changed. */
export function changesTo<Fields extends object>(
  before: Record<keyof Fields, unknown>,
  after: Fields,
): Partial<Fields> | null {
  const changed = Object.entries(after).filter(([key, value]) => value !== before[key as keyof Fields]);
  return changed.length > 0 ? (Object.fromEntries(changed) as Partial<Fields>) : null;
}
