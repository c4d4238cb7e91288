import type { Parsed } from '../book-data.ts';
import { normalise } from '../rulebook/words.ts';
import { type ListedMetric, type RedFlag, redFlagSchema } from '../schema/screening.ts';
import { STATES, stateOf } from '../states.ts';

/** What a Book shows in words. A rule counts how many of them are among its `values`. */
interface ListedDefinition {
  label: string;
  /** What a rule may name; null when that is free text. */
  choices: readonly string[] | null;
  /** Null when it cannot be known. */
  read(analytics: { red_flags: readonly RedFlag[]; days_covered: number }, parsed: Parsed): string[] | null;
  matches?(found: string, named: string): boolean;
}

/** By the beginnings of words and without a plural's ending, so that "Restaurants" finds "Restaurant and bar". */
function namesTrade(found: string, named: string): boolean {
  return ` ${normalise(found)}`.includes(` ${normalise(named).replace(/(?<=\p{L}{3})(?:IES|Y|S)$/u, '')}`);
}

export const LISTED_METRICS: Record<ListedMetric, ListedDefinition> = {
  state: {
    label: 'State',
    choices: [...STATES.keys()],
    read(_, { business }) {
      const state = stateOf(business.address);
      return state ? [state] : null;
    },
  },
  industry: {
    label: 'Industry',
    choices: null,
    read: (_, { business }) => (business.industry ? [business.industry] : null),
    matches: namesTrade,
  },
  tampering_risk: {
    label: 'Risk of tampering',
    choices: ['low', 'medium', 'high', 'unassessed'],
    read(_, { tampering, documents }) {
      const excluded = new Set(documents.filter((document) => document.excluded).map(({ id }) => id));
      const risks = tampering.filter(({ document_id }) => !excluded.has(document_id)).map(({ risk }) => risk);
      return risks.length > 0 ? risks : null;
    },
  },
  red_flags: {
    label: 'Red flags',
    choices: redFlagSchema.shape.code.options,
    read: ({ red_flags, days_covered }) => (days_covered > 0 ? red_flags.map(({ code }) => code) : null),
  },
};

export function isListed(metric: string): metric is ListedMetric {
  return metric in LISTED_METRICS;
}
