import { readdir } from 'node:fs/promises';
import { messageOf } from '../src/platform/errors.ts';
import type { Measurement } from './measure.ts';

const SUFFIX = '.bench.ts';

function meetsTarget({ value, atLeast = -Infinity, atMost = Infinity }: Measurement): boolean {
  return value >= atLeast && value <= atMost;
}

function describe(measurement: Measurement): string {
  const { name, value, unit, atLeast, atMost, detail } = measurement;
  const target = atLeast !== undefined ? `at least ${atLeast}` : atMost !== undefined ? `at most ${atMost}` : null;
  const verdict = target === null ? '' : meetsTarget(measurement) ? 'met' : 'MISSED';
  const notes = [target, detail].filter(Boolean).join('; ');
  return `  ${verdict.padEnd(7)}${name}: ${Number(value.toPrecision(3))} ${unit}${notes && ` (${notes})`}`;
}

const files = await readdir(new URL('.', import.meta.url));
const known = files.filter((file) => file.endsWith(SUFFIX)).map((file) => file.slice(0, -SUFFIX.length));
const asked = process.argv.slice(2);

for (const name of asked.length > 0 ? asked : known) {
  console.log(name);
  try {
    if (!known.includes(name)) throw new Error(`There is no such benchmark. Choose from: ${known.join(', ')}`);
    const benchmark: { default(): Promise<Measurement[]> } = await import(`./${name}${SUFFIX}`);
    const measurements = await benchmark.default();
    for (const measurement of measurements) console.log(describe(measurement));
    if (!measurements.every(meetsTarget)) process.exitCode = 1;
  } catch (error) {
    console.log(`  FAILED ${messageOf(error)}`);
    process.exitCode = 1;
  }
}
