import { z } from 'zod';
import { execute } from './execute.ts';
import { timeoutSchema } from './inputs.ts';
import { defineTool } from './tool.ts';

export const runCommand = defineTool({
  name: 'run_command',
  aliases: ['bash'],
  label: 'Run command',
  look: { icon: 'terminal', code_field: 'command', language: 'bash' },
  description: 'Runs a bash command in the sandbox, in a new shell, and returns its stdout, stderr and exit code.',
  input: z.object({ command: z.string().min(1), timeout_seconds: timeoutSchema }),
  usesSandbox: true,
  run: ({ command, timeout_seconds }, context) => execute({ command }, timeout_seconds, context),
});
