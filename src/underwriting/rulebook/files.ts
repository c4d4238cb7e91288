import { hash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { FAILSAFE_SCHEMA, load } from 'js-yaml';
import { z } from 'zod';

// The folder is part of the package, and is read once: to the tagger it is as constant as its own code.

const FOLDER = new URL('../../../rules/', import.meta.url);
const texts = new Map(
  readdirSync(FOLDER)
    .sort()
    .map((name) => [name, readFileSync(new URL(name, FOLDER), 'utf8')]),
);

export function ruleText(name: string): string {
  return texts.get(name) ?? '';
}

/** Every value is read as text, so that NO and 401 stay words. */
export function readRules<Schema extends z.ZodType>(name: string, schema: Schema): z.output<Schema> {
  const checked = schema.safeParse(load(ruleText(name), { filename: `rules/${name}`, schema: FAILSAFE_SCHEMA }));
  if (!checked.success) throw new Error(`rules/${name} has a mistake.\n${z.prettifyError(checked.error)}`);
  return checked.data;
}

/** Differs after any edit, also one that left the version as it was. */
export const RULES_DIGEST = hash('sha1', [...texts.values()].join('\n')).slice(0, 8);
