import { isDeepStrictEqual } from 'node:util';
import { describe, expect, test } from 'vitest';
import { type StatementFacts, statementFactsSchema } from '../../src/documents/facts/statement-facts.ts';
import { readCombined } from '../../src/documents/statements/read-combined.ts';
import { readStatements } from '../../src/documents/statements/read-statements.ts';
import { NONE_RELAXED } from '../../src/documents/tables/assumptions.ts';
import { layoutOf } from '../../src/documents/tables/layout.ts';
import { expectedOf, foundIn } from './support/compare.ts';
import { generate } from './support/generate.ts';
import type { TrueRow, TrueStatement } from './support/ledgers.ts';
import { ALL_QUIRKS } from './support/quirks.ts';
import { Random } from './support/random.ts';
import { pagesOfPdf } from './support/read-pdf.ts';

function seeds(from: number, count: number): number[] {
  return Array.from({ length: count }, (_, index) => from + index);
}

function isFlagged({ gaps, doubts, reconciled }: StatementFacts): boolean {
  return gaps.length > 0 || doubts.length > 0 || !reconciled;
}

function amountsOf(statements: { rows: { date: string; amount: number }[] }[]): string[] {
  return statements.flatMap(({ rows }) => rows.map(({ date, amount }) => `${date} ${amount}`)).sort();
}

/** The seeds that were not read exactly, and those of them that were misread without a warning. */
function misreadings(results: { seed: number; made: TrueStatement[]; read: StatementFacts[] }[]) {
  const inexact = results.filter(({ made, read }) => !isDeepStrictEqual(read.map(foundIn), made.map(expectedOf)));
  const silent = inexact.filter(
    ({ made, read }) => !read.some(isFlagged) && !isDeepStrictEqual(amountsOf(read), amountsOf(made)),
  );
  return { inexact: inexact.map(({ seed }) => seed), silent: silent.map(({ seed }) => seed) };
}

describe('statements in random layouts', () => {
  test('at least 99% are read exactly, and none is misread in silence', () => {
    const { inexact, silent } = misreadings(
      seeds(0, 300).map((seed) => {
        const { paper, statements } = generate(seed);
        return { seed, made: statements, read: readStatements(paper.toPages()) };
      }),
    );
    expect(silent).toEqual([]);
    expect(inexact.length, `seeds ${inexact}`).toBeLessThanOrEqual(3);
  });

  test('traits that have misled the reader change nothing', () => {
    const made = seeds(6000, 150).map((seed) => ({
      seed,
      ...generate(seed, { quirky: true, rows: seed % 3 ? 12 : 60 }),
    }));
    const results = made.map(({ seed, paper, statements }) => ({
      seed,
      made: statements,
      read: readStatements(paper.toPages()),
    }));
    expect(new Set(made.flatMap(({ quirks }) => [...quirks]))).toEqual(new Set(ALL_QUIRKS));
    expect(misreadings(results)).toEqual({ inexact: [], silent: [] });
    const names = results.flatMap(({ read }) =>
      read.map(({ account, holder }) => `${account.bank}: ${holder.business}`),
    );
    expect(new Set(names)).toEqual(new Set(['Quillfield Bank: HOLLOW OAK JOINERY LLC']));
  });

  test('no stage changes what it was given', () => {
    const frozen = <Value>(value: Value): Value => {
      if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return value;
      for (const inner of Object.values(Object.freeze(value))) frozen(inner);
      return value;
    };
    for (const seed of seeds(7000, 25)) {
      const { paper, statements } = generate(seed, { rows: 12, quirky: true });
      const layout = frozen(layoutOf(frozen(paper.toPages()), NONE_RELAXED));
      expect(readCombined(layout, [0, 99], {}).flatMap((read) => read.statements)).toHaveLength(statements.length);
    }
  });

  test('boxes that wobble as those from OCR do change nothing', () => {
    const { inexact, silent } = misreadings(
      seeds(1000, 60).map((seed) => {
        const { paper, statements } = generate(seed);
        return { seed, made: statements, read: readStatements(paper.toPages(new Random(seed))) };
      }),
    );
    expect(silent).toEqual([]);
    expect(inexact).toEqual([]);
  });

  test.each(seeds(2000, 12))('a real PDF, out of order under a watermark and hidden markers: seed %i', async (seed) => {
    const { paper, statements } = generate(seed);
    const pages = await pagesOfPdf(await paper.toPdf(new Random(seed)));
    const read = readStatements(pages);
    expect(read.map(foundIn)).toEqual(statements.map(expectedOf));
    expect(read[0]?.holder).toMatchObject({ business: 'HOLLOW OAK JOINERY LLC', people: ['RUTH OKAFOR'] });
    expect(read[0]?.account.bank).toBe('Quillfield Bank');
    for (const { place, amount } of read.flatMap(({ rows }) => rows)) {
      const [left, top, right, bottom] = place.box ?? [0, 0, 0, 0];
      const inBox = pages[(place.page ?? 0) - 1]?.words.filter(
        ({ box }) => box[0] > left - 1 && box[1] > top - 1 && box[2] < right + 1 && box[3] < bottom + 1,
      );
      expect(inBox?.map(({ text }) => text.replace(/\D/g, '')).join('')).toContain(String(Math.abs(amount)));
    }
  });
});

describe('a changed statement', () => {
  const forgeries: Record<string, (rows: TrueRow[], index: number) => TrueRow[]> = {
    'an amount raised': (rows, index) =>
      rows.map((row, at) => (at === index ? { ...row, amount: row.amount + Math.sign(row.amount) * 70_000 } : row)),
    'a row removed': (rows, index) => rows.toSpliced(index, 1),
    'a row printed twice': (rows, index) => rows.flatMap((row, at) => (at === index ? [row, row] : [row])),
  };

  test.each(Object.entries(forgeries))('with %s keeps every printed row, and shows a gap', (_, forge) => {
    for (const seed of seeds(3000, 25)) {
      const { paper, statements, traits } = generate(seed, {
        forge: (rows, random) => forge(rows, random.between(0, rows.length - 1)),
      });
      const read = readStatements(paper.toPages());
      expect(
        read.map(({ reconciled, gaps }) => reconciled === false && gaps.length > 0),
        `seed ${seed}`,
      ).toEqual(statements.map(() => true));
      // Where only the balances give the signs, a broken balance leaves a sign unknown.
      if (traits.signs !== 'balance' && !traits.untitled)
        expect(amountsOf(read), `seed ${seed}`).toEqual(amountsOf(statements));
    }
  });
});

describe('pages in disarray', () => {
  const JUNK = [
    '-',
    '$',
    '(',
    ')',
    'CR',
    '0.00',
    '99/99',
    '02/30',
    '31',
    'May',
    'Total',
    'Balance',
    'Date',
    '999,999,999,999.99',
    '1,2,3.4.5',
    '…',
    '日付',
    '',
  ];

  test('never crash the reader, and a statement that it calls reconciled adds up', () => {
    for (const seed of seeds(4000, 60)) {
      const random = new Random(seed);
      const rate = random.pick([0.002, 0.02, 0.3]);
      const pages = generate(seed, { rows: 12 })
        .paper.toPages()
        .filter(() => !random.chance(rate));
      for (const page of pages) {
        page.words = page.words.filter(() => !random.chance(rate));
        for (const word of page.words) {
          if (random.chance(rate)) word.text = random.pick(JUNK);
          if (random.chance(rate)) word.box = [...random.pick(page.words).box];
          if (random.chance(rate / 4)) word.size = random.pick([0, 0.01, 500]);
        }
      }
      for (const statement of readStatements(pages)) {
        const { reconciled, rows, opening_balance, closing_balance } = statementFactsSchema.parse(statement);
        const reached = rows.reduce<number>((sum, { amount }) => sum + amount, opening_balance ?? 0);
        if (reconciled) expect(reached, `seed ${seed}`).toBe(closing_balance);
        else expect(statement.gaps.length + statement.doubts.length, `seed ${seed}`).toBeGreaterThan(0);
      }
    }
  });
});
