import type { Dispatcher } from './dispatcher.ts';

interface Lane {
  waiting: Set<string>;
  free: number;
  take(id: string): Promise<void>;
}

export function createInProcessDispatcher(): Dispatcher {
  const lanes = new Map<string, Lane>();

  function startWaiting(lane: Lane): void {
    for (const id of lane.waiting) {
      if (lane.free === 0) return;
      lane.waiting.delete(id);
      lane.free--;
      void lane.take(id).finally(() => {
        lane.free++;
        startWaiting(lane);
      });
    }
  }

  return {
    async offer(jobs) {
      for (const { id, kind } of jobs) lanes.get(kind)?.waiting.add(id);
      for (const lane of lanes.values()) startWaiting(lane);
    },
    consume(kind, concurrency, _workerId, take) {
      lanes.set(kind, { waiting: new Set(), free: concurrency, take });
    },
    countWorkers: async () => Math.min(1, lanes.size),
    async close() {
      lanes.clear();
    },
  };
}
