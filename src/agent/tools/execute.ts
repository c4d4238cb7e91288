import type { RunEnding } from '../../sandbox/sandbox.ts';
import type { ToolContext, ToolResult } from './tool.ts';

/** Leaves room for the lines that the sandbox and this file add. */
const SHARE_FOR_EACH_STREAM = 0.42;

/** Runs a command or a script, for the two tools that do. */
export async function execute(
  program: { command: string } | { python: string },
  timeoutSeconds: number,
  context: ToolContext,
): Promise<ToolResult> {
  const sandbox = await context.sandbox();
  const { exitCode, ending, stdout, stderr } = await sandbox.run({
    ...program,
    timeoutSeconds,
    cwd: context.resolve('.'),
    keepBytes: Math.floor(context.maxLength * SHARE_FOR_EACH_STREAM),
    signal: context.signal,
    onOutput: context.print,
  });
  const note = noteOn(ending, timeoutSeconds);
  const lines = [
    stdout.text.trimEnd(),
    stderr.text && `[stderr]\n${stderr.text.trimEnd()}`,
    note && `[${note}]`,
    `[exit code ${exitCode}]`,
  ];
  return {
    output: { stdout: stdout.text, stderr: stderr.text, exit_code: exitCode, ...(note && { note }) },
    text: lines.filter(Boolean).join('\n'),
    failed: exitCode !== 0,
  };
}

function noteOn(ending: RunEnding, timeoutSeconds: number): string | null {
  const notes: Record<RunEnding, string | null> = {
    exited: null,
    timed_out: `Timed out after ${timeoutSeconds} s; the output is partial. timeout_seconds can be up to 600.`,
    aborted: 'Stopped before it finished; the output is partial.',
    output_limit: 'Ended for printing too much. Send the output to a file.',
    memory_limit: 'Ended for using too much memory. Work on the data in pieces.',
    disk_limit: 'Ended for filling the disk. Delete some files.',
    process_limit: 'Ended for starting too many processes.',
  };
  return notes[ending];
}
