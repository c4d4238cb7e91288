import { installAndBuild } from './install-and-build.mjs';
import { FOR_THE_SANDBOX, seeTo } from './system-needs.mjs';

installAndBuild();
// Elsewhere the sandbox is a container, and the server says so if it finds no engine.
if (process.platform === 'linux' && !(await seeTo(FOR_THE_SANDBOX))) {
  console.error('Starting without a sandbox: Books work in full, but chats cannot run code.');
}
// In this process, so that signals reach the server.
process.argv.splice(2, 0, 'serve');
await import(new URL('../dist/cli/main.js', import.meta.url).href);
