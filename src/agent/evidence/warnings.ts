import type { Part } from '../messages.ts';

/** What the app marks in a reply, as sentences for a terminal or an exported file. */
export function warningsOn(parts: Part[]): string[] {
  const figures = parts.flatMap((part) => (part.type === 'data-figures' ? part.data.figures : []));
  const untraced = new Set(figures.flatMap(({ text, traced }) => (traced ? [] : text)));
  const unsaved = new Set(parts.flatMap((part) => (part.type === 'data-unsaved' ? part.data.urls : [])));
  return [
    ...(untraced.size > 0 ? [`Not traced to any output: ${[...untraced].join('; ')}. Do not rely on these.`] : []),
    ...(unsaved.size > 0 ? [`Never saved: ${[...unsaved].join('; ')}.`] : []),
  ];
}
