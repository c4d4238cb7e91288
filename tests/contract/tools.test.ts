import { expect, test } from 'vitest';
import { z } from 'zod';
import { TOOLS } from '../../src/agent/tools/index.ts';
import { findTool } from '../../src/agent/tools/tool.ts';

test.each(
  Object.entries({
    run_command: ['command', 'timeout_seconds?'],
    python: ['code', 'timeout_seconds?'],
    write_file: ['path', 'content'],
    view_file: ['path', 'mode?', 'pages?'],
    create_directory: ['path'],
    save_artifact: ['path'],
    read_whiteboard: [],
    write_whiteboard: ['content', 'notify_user?'],
    search_inbox: ['query'],
    fetch_email: ['message_id'],
    fetch_thread: ['thread_id'],
    fetch_attachment: ['message_id', 'attachments?'],
    get_labels: [],
  }),
)('%s takes %j, and requires nothing more', (name, inputs) => {
  const { properties, required = [] } = z.toJSONSchema(findTool(TOOLS, name).input, { io: 'input' });
  expect(Object.keys(properties)).toEqual(expect.arrayContaining(inputs.map((input) => input.replace('?', ''))));
  expect(required).toEqual(inputs.filter((input) => !input.endsWith('?')));
});

test.each(['run_command', 'python'])('%s runs for 30 seconds by default, and for ten minutes at most', (name) => {
  const parse = (timeout_seconds) =>
    findTool(TOOLS, name).input.safeParse({ command: 'x', code: 'x', timeout_seconds });
  expect([undefined, 600, 601].map((seconds) => parse(seconds).data?.timeout_seconds)).toEqual([30, 600, undefined]);
});
