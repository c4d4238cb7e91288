import { describe, expect, it } from 'vitest';
import { SIGNAL_GROUPS } from '../../src/documents/facts/signals.ts';
import { documentKindOf, kindsOfPages } from '../../src/documents/kinds/find-kinds.ts';
import { generate } from '../statements/support/generate.ts';
import { Random } from '../statements/support/random.ts';
import { factsOf } from '../support/drawing.ts';

const seeds = (count) => Array.from({ length: count }, (_, index) => 7000 + index);

describe('statements in random layouts and languages', () => {
  it('are never taken for another kind of paper', () => {
    const kinds = seeds(150).flatMap((seed) => kindsOfPages(generate(seed).paper.toPages()).map(documentKindOf));
    expect(new Set(kinds)).toEqual(new Set(['bank_statement']));
  });

  it('raise no alarm on the page, even when stored out of order among markers', async () => {
    const alarms = [];
    for (const seed of seeds(24)) {
      const { inspection } = await factsOf(generate(seed).paper.toPdf(seed % 2 ? new Random(seed) : undefined));
      const relevant = inspection.signals.filter(({ code }) => SIGNAL_GROUPS[code] === 'page');
      alarms.push(
        ...relevant
          .filter(({ severity }) => severity !== 'low')
          .map(({ code, evidence }) => `${seed} ${code} ${evidence}`),
      );
    }
    expect(alarms).toEqual([]);
  });
});
