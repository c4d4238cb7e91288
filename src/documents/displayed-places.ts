import type { Place } from './source.ts';
import type { PageText } from './sources/page-text.ts';

/** Moves every `{ page, box }` inside a JSON value from the straightened page to the displayed one, in place. */
export function moveToDisplayedPages(facts: unknown, pages: PageText[]): void {
  if (!pages.some((page) => page.toDisplayed)) return;
  const seen = new Set<object>();

  function visit(value: unknown): void {
    if (value === null || typeof value !== 'object' || seen.has(value)) return;
    seen.add(value);
    const place = value as Place;
    if (place.page && place.box) place.box = pages[place.page - 1]?.toDisplayed?.(place.box) ?? place.box;
    else for (const inner of Object.values(value)) visit(inner);
  }

  visit(facts);
}
