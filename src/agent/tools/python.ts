import { z } from 'zod';
import { execute } from './execute.ts';
import { timeoutSchema } from './inputs.ts';
import { defineTool } from './tool.ts';

export const python = defineTool({
  name: 'python',
  label: 'Run Python',
  look: { icon: 'code', code_field: 'code', language: 'python' },
  description:
    'Runs a Python script in the sandbox and returns what it prints. It is not a notebook: each call needs its own imports and its own print().',
  input: z.object({ code: z.string().min(1), timeout_seconds: timeoutSchema }),
  usesSandbox: true,
  run: ({ code, timeout_seconds }, context) => execute({ python: code }, timeout_seconds, context),
});
