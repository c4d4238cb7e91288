import { posix } from 'node:path';
import { z } from 'zod';
import { UnreadableFile } from '../../documents/facts/facts.ts';
import { audit } from '../../identity/audit.ts';
import { reportFailure } from '../../platform/report-failure.ts';
import { cleanText } from '../../platform/text.ts';
import { SandboxError } from '../../sandbox/sandbox-error.ts';
import type { Situation } from '../context/situation.ts';
import { cleanJson, cutMiddle } from '../cut.ts';
import { roomFor } from '../history/fit.ts';
import { MAX_IMAGE_TOKENS } from '../history/images.ts';
import { findTool, type Tool, type ToolContext, type ToolResult } from '../tools/tool.ts';
import type { Call } from './read-answer.ts';
import { historyOf, type Turn } from './turn.ts';

const MAX_RESULT_LENGTH = 36_000;
const MAX_IMAGES = 20;

/** What every tool has in common: validate, audit, run, cut to size, store. Any fault comes back to the model. */
export async function runCall(turn: Turn, call: Call): Promise<{ failed: boolean }> {
  const { reply, transcript, sandbox } = turn;
  const context = contextFor(turn, call);
  const result = await attempt(turn, call, context);
  const notices = await sandbox.afterCall();

  const refused = typeof result === 'string';
  const failed = refused || (result.failed ?? false);
  const said = refused ? result : (result.text ?? JSON.stringify(result.output));
  const text = [...notices.map((notice) => `[${notice}]`), cutMiddle(said, context.maxLength) || '(No output.)'];
  const images = refused ? [] : (result.images ?? []);
  transcript.add({ kind: 'result', call_id: call.id, text: cleanText(text.join('\n')), images, failed });
  reply.updateTool(
    call.at,
    refused
      ? { state: 'output-error', errorText: result }
      : { state: 'output-available', output: cleanJson(result.output) },
  );
  await reply.save();
  return { failed };
}

/** The result, or why there is none. */
async function attempt(turn: Turn, call: Call, context: ToolContext): Promise<ToolResult | string> {
  const { prefix, reply } = turn;
  const { sender, chat, request, signal } = turn.situation;
  const tool = findTool(prefix.tools, call.name);
  if (signal.aborted) return 'Stopped before it ran.';
  if (!tool)
    return `There is no tool named ${call.name}. The tools are: ${prefix.tools.map(({ name }) => name).join(', ')}.`;
  if (call.fault) return call.fault;

  // Models send null for an optional field that they mean to leave out.
  const input = tool.input.safeParse(
    Object.fromEntries(Object.entries(call.input).filter(([, value]) => value !== null)),
  );
  if (!input.success) return `The arguments are not valid, so nothing was run.\n${z.prettifyError(input.error)}`;

  const entry = { action: `tools.${tool.name}`, target: chat.id, detail: { turn_id: request.id, call_id: call.id } };
  reply.later((trx) => audit(trx, sender, entry));
  // Stored before it runs: after a crash the call is known, and a worker that has lost the turn runs nothing.
  await reply.save();
  return tool.run(input.data, context).catch((error: unknown) => explain(turn.situation, tool, error));
}

function explain({ platform, signal }: Situation, tool: Tool, error: unknown): string {
  if (signal.aborted) return 'Stopped before it finished.';
  if (error instanceof SandboxError || error instanceof UnreadableFile) return error.message;
  return reportFailure(platform.log, error, { tool: tool.name }).message;
}

function contextFor(turn: Turn, call: Call): ToolContext {
  const { situation, sandbox, reply } = turn;
  const home = situation.chat.workspace_id ? '/root/workspace' : '/tmp';
  const room = roomFor(historyOf(turn));
  return {
    ...situation,
    sandbox: () => sandbox.forCall(call.input),
    markSensitive: () => sandbox.markSensitive(),
    resolve: (path) => posix.resolve(home, path.replace(/^~(?=\/|$)/, '/root')),
    print: (text) => reply.feed.print(call.id, text),
    // In characters, so about a third of the room.
    maxLength: Math.min(MAX_RESULT_LENGTH, room),
    maxImages: Math.max(1, Math.min(MAX_IMAGES, Math.floor((room * 0.7) / MAX_IMAGE_TOKENS))),
  };
}
