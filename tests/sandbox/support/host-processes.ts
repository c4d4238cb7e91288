import { readdirSync, readFileSync } from 'node:fs';

/** The user ids of this machine's processes that run `sleep` with this argument. */
export function usersSleeping(marker) {
  return readdirSync('/proc').flatMap((pid) => {
    try {
      if (readFileSync(`/proc/${pid}/cmdline`, 'utf8') !== `sleep\0${marker}\0`) return [];
      return [Number(/^Uid:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1])];
    } catch {
      return [];
    }
  });
}

export function newMarker() {
  return `900.${process.pid}${Math.round(performance.now())}`;
}
