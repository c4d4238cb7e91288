import { type MessagePort, parentPort } from 'node:worker_threads';
import { asUnreadable, type ReadHooks } from '../facts.ts';
import { readDocument } from '../read-document.ts';
import { drawPage } from '../sources/page-picture.ts';
import { readPlainPages } from '../sources/plain-pages.ts';
import type { Reply, Results, Task } from './protocol.ts';

/** WebAssembly memory never shrinks, so only ending the thread gives it back. */
const SPENT_ABOVE_BYTES = 256 * 1024 * 1024;

const port = parentPort as MessagePort;
const reply = (message: Reply): void => port.postMessage(message);

async function run(task: Task): Promise<Results[Task['job']]> {
  const hooks: ReadHooks = { progress: (done, total) => reply({ type: 'progress', done, total }) };
  switch (task.job) {
    case 'read':
      if (task.explain) hooks.explain = (line) => reply({ type: 'explain', line });
      return readDocument(task.file, task.options, hooks);
    case 'renderPage': {
      const { isDocx } = await import('../markdown/formats.ts');
      if (!(await isDocx(task.file.bytes))) return drawPage(task.file, task.page, task.options);
      return (await import('../markdown/docx-pages.ts')).drawDocxPage(task.file, task.page, task.options);
    }
    case 'pageTexts':
      return readPlainPages(task.file, task.options, hooks);
    case 'toMarkdown': {
      const { toMarkdown } = await import('../markdown/to-markdown.ts');
      return { markdown: await toMarkdown(task.file.bytes, task.options, hooks) };
    }
  }
}

port.on('message', async (task: Task) => {
  try {
    const result = await run(task);
    // A file that failed may have left a decoder's memory in any state.
    const failed = 'status' in result && result.status === 'failed';
    reply({ type: 'result', result, spent: failed || process.memoryUsage().external > SPENT_ABOVE_BYTES });
  } catch (error) {
    const { message, needs } = asUnreadable(error);
    reply({ type: 'refusal', message, needs });
  }
});
