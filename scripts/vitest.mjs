import { installAndBuild } from './install-and-build.mjs';
import { run } from './run.mjs';
import { FOR_THE_TESTS, seeTo } from './system-needs.mjs';

installAndBuild();
if (!(await seeTo(FOR_THE_TESTS))) process.exit(1);
run('vitest', 'run', ...process.argv.slice(2));
