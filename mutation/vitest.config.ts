import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';
import usual from '../vitest.config.ts';
import { AREAS } from './areas.mjs';

const { tests } = AREAS[process.env.MUTATION_AREA];

class InListedOrder extends BaseSequencer {
  override async sort(files) {
    const place = ({ moduleId }) => tests.findLastIndex((start) => moduleId.includes(`/tests/${start}`));
    return files.toSorted((a, b) => place(a) - place(b));
  }
}

export default defineConfig({
  test: {
    ...usual.test,
    include: tests.map((start) => `tests/${start}*.test.ts`),
    // It takes longer than all the other underwriting tests together.
    exclude: ['tests/underwriting/properties.test.ts'],
    isolate: false,
    sequence: { sequencer: InListedOrder },
  },
});
