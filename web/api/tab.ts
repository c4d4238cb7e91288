// What one browser tab remembers. It survives Back, a reload and a visit to another site, and no other tab sees it.

const ORGANISATION = 'organisation';

/** A framed page may be refused storage, and storage may be full. Then memory serves until the next reload. */
const memory = new Map<string, string | null>();
const listeners = new Set<() => void>();

export function recall(key: string): string | null {
  try {
    if (!memory.has(key)) memory.set(key, sessionStorage.getItem(key));
  } catch {}
  return memory.get(key) ?? null;
}

export function remember(key: string, value: string | null): void {
  memory.set(key, value);
  try {
    if (value === null) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, value);
  } catch {}
  for (const listener of listeners) listener();
}

export function onRemember(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** The organisation that this tab shows, and names in each request. Null until the session is known. */
export function tabOrganisation(): string | null {
  return recall(ORGANISATION);
}

/** Null follows the organisation that was chosen last, in any tab. */
export function setTabOrganisation(id: string | null): void {
  remember(ORGANISATION, id);
}
