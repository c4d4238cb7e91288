import { installAndBuild } from './install-and-build.mjs';
import { run } from './run.mjs';
import { FOR_THE_BENCHMARKS, seeTo } from './system-needs.mjs';

installAndBuild();
// A benchmark that lacks the program it compares against says so, and the others still run.
await seeTo(FOR_THE_BENCHMARKS);
run('tsx', 'bench/run.ts', ...process.argv.slice(2));
