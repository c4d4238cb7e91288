import { getHeapStatistics } from 'node:v8';
import { type MessagePort, parentPort } from 'node:worker_threads';

/** `spent`: the thread should get no other task. */
export type Reply = { report: unknown } | { result: unknown; spent: boolean };

export interface TaskContext<Report> {
  /** Sends something ahead of the result. It also shows that the task has not stalled. */
  report(report: Report): void;
  /** Has the thread ended after this task. */
  retire(): void;
}

/**
 * The thread's side of a `ThreadPool`. An error that `run` throws ends the thread. So does growing past `keptBytes`:
 * WebAssembly memory never shrinks, and an idle heap is not collected.
 */
export function serveTasks<Task, Report>(
  run: (task: Task, context: TaskContext<Report>) => unknown,
  { keptBytes }: { keptBytes: number },
): void {
  const port = parentPort as MessagePort;
  const reply = (message: Reply): void => port.postMessage(message);
  port.on('message', async (task: Task) => {
    let isRetired = false;
    const retire = (): void => {
      isRetired = true;
    };
    const result = await run(task, { report: (report) => reply({ report }), retire });
    const { total_heap_size, external_memory } = getHeapStatistics();
    reply({ result, spent: isRetired || total_heap_size + external_memory > keptBytes });
  });
}
