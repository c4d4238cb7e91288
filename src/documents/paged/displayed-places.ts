import type { Place } from '../facts/source.ts';
import type { PageText } from '../sources/page-text.ts';

/** A copy of a JSON value, with every `{ page, box }` in it moved from the straightened page to the displayed one. */
export function onDisplayedPages<Facts>(facts: Facts, pages: PageText[]): Facts {
  if (!pages.some((page) => page.toDisplayed)) return facts;
  return JSON.parse(JSON.stringify(facts), (_key, value: Place | null) => {
    const box = value?.page && value.box && pages[value.page - 1]?.toDisplayed?.(value.box);
    return box ? { ...value, box } : value;
  });
}
