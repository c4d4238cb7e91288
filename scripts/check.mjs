import { join } from 'node:path';
import { installAndBuild, unlessDone } from './install-and-build.mjs';
import { ROOT, run } from './run.mjs';
import { FOR_THE_SANDBOX, seeTo } from './system-needs.mjs';

const TOOLS = join('.cache', 'python-tools');
const REQUIREMENTS = join('scripts', 'python-tools.txt');

// The build is also the server's type check.
installAndBuild();
run('biome', 'check', '--error-on-warnings', '.');
// It needs the packages, so it loads after they are installed.
const { importsOutOfOrder } = await import('./folder-order.mjs');
const outOfOrder = importsOutOfOrder(ROOT);
if (outOfOrder.length > 0) {
  console.error(outOfOrder.join('\n'));
  process.exit(1);
}
run('tsc', '-p', 'web/tsconfig.json');
run('tsc', '-p', 'scripts/tsconfig.json');

if (!(await seeTo(FOR_THE_SANDBOX))) process.exit(1);
unlessDone(TOOLS, [REQUIREMENTS], () => {
  run('/usr/bin/python3', '-m', 'venv', '--clear', TOOLS);
  run(join(ROOT, TOOLS, 'bin', 'pip'), 'install', '--quiet', '--requirement', REQUIREMENTS);
});
run(join(ROOT, TOOLS, 'bin', 'ruff'), 'check', '.');
run(join(ROOT, TOOLS, 'bin', 'ruff'), 'format', '--check', '.');
run(join(ROOT, TOOLS, 'bin', 'mypy'));
