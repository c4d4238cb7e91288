import { type DestinationStream, type Logger, pino } from 'pino';
import { codeOf } from './errors.ts';

export type Log = Logger;

/** JSON lines on stderr. Log ids, counts and durations: never names, descriptions, amounts or secrets. */
export function createLog(level: string, destination: DestinationStream = process.stderr): Log {
  return pino(
    {
      level,
      base: null,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { error: describeError, err: describeError },
    },
    destination,
  );
}

/** Clients hang request bodies and keys on their errors, and quote data in the message. Neither is kept. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  return {
    type: error.constructor.name,
    code: codeOf(error),
    message: withoutQuotedData(error.message),
    stack: error.stack
      ?.split('\n')
      .filter((line) => /^\s+at /.test(line))
      .slice(0, 8)
      .map((line) => line.trim()),
  };
}

function withoutQuotedData(message: string): string {
  return (message.split('\n')[0] ?? '')
    .replace(/["“{[].*["”}\]]/, '…')
    .replace(/\/\/[^/@\s]+@/g, '//')
    .replace(/\S{32,}/g, '…')
    .slice(0, 200);
}
