/** One line of text with single spaces. */
export function tidy(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** Joins the fields that describe a row, leaving out those that another already contains. */
export function joinDescription(parts: readonly (string | undefined)[]): string {
  let kept: string[] = [];
  for (const part of parts) {
    const text = tidy(part ?? '');
    if (!text || kept.some((other) => other.includes(text))) continue;
    kept = [...kept.filter((other) => !text.startsWith(other)), text];
  }
  return kept.join(' ');
}
