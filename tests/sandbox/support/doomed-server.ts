// A server for a test to kill: it finishes one command, and then says so from the middle of another.
import { loadConfig } from '../../../src/platform/config.ts';
import { openPlatform } from '../../../src/platform/platform.ts';
import { createSandboxes } from '../../../src/sandbox/sandboxes.ts';

const [chatId, organisationId, marker] = process.argv.slice(2);
const sandboxes = createSandboxes(await openPlatform(loadConfig()));
const { sandbox } = await sandboxes.acquire({ chatId, organisationId, network: { sensitive: true, opened: false } });
await sandbox.run({
  command: `echo kept $(ls /proc/self/fd) > finished; (setsid sleep ${marker} &)`,
  timeoutSeconds: 60,
});
await sandbox.save();
await sandbox.run({ command: `echo busy; sleep ${marker}`, timeoutSeconds: 600, onOutput: console.log });
