import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { textStream } from '../../platform/text-stream.ts';

// A long Book's data passes from its thread to the server, and to and from storage, as short lines of JSON. Whole, it
// would take seconds to write or parse, and hold up every other request meanwhile.

const ITEMS_IN_A_LINE = 1000;
/** Of a transaction or the like. Its other text is much the same in thousands of rows. */
const UNIQUE_FIELDS = new Set(['id', 'description']);

type Fields = Record<string, unknown>;

/** First the value with its long lists left empty, then their items, a run to a line. */
export function* toLines(value: object): Generator<string> {
  const lists: [path: string[], items: unknown[]][] = [];
  const outline = (part: unknown, path: string[]): unknown => {
    if (Array.isArray(part) && part.length > ITEMS_IN_A_LINE) {
      lists.push([path, part]);
      return [];
    }
    if (!isObject(part)) return part;
    return Object.fromEntries(Object.entries(part).map(([key, each]) => [key, outline(each, [...path, key])]));
  };
  yield JSON.stringify(outline(value, []));
  for (const [path, items] of lists) {
    for (let start = 0; start < items.length; start += ITEMS_IN_A_LINE) {
      yield JSON.stringify([path, items.slice(start, start + ITEMS_IN_A_LINE)]);
    }
  }
}

export async function fromLines<Value>(lines: AsyncIterable<string>): Promise<Value> {
  const shared = new Map<string, unknown>();
  let value: Fields | undefined;
  for await (const line of lines) {
    if (value) {
      const [path, items]: [string[], unknown[]] = JSON.parse(line);
      const list = path.reduce((part: unknown, key) => (part as Fields)[key], value) as unknown[];
      for (const item of items) list.push(withSharedText(item, shared));
    } else value = JSON.parse(line);
    await letOthersRun();
  }
  return value as Value;
}

/** The lines, gzipped. This form is stored. */
export function compress(value: object): Promise<Buffer> {
  function* ended(): Generator<string> {
    for (const line of toLines(value)) yield `${line}\n`;
  }
  return buffer(Readable.fromWeb(textStream(ended())).compose(createGzip()));
}

export function decompress<Value>(bytes: Uint8Array): Promise<Value> {
  return fromLines(
    linesIn(
      createGunzip({ chunkSize: 256 * 1024 })
        .end(bytes)
        .setEncoding('utf8'),
    ),
  );
}

/** Node's readline would also end a line at U+2028, which JSON leaves as it is. */
async function* linesIn(texts: AsyncIterable<string>): AsyncGenerator<string> {
  let rest = '';
  for await (const text of texts) {
    const lines = (rest + text).split('\n');
    rest = lines.pop() ?? '';
    yield* lines;
  }
}

/** Parsing gives each row its own copy of what many rows say alike, which would double their size. */
function withSharedText(item: unknown, shared: Map<string, unknown>): unknown {
  if (!isObject(item)) return item;
  for (const key in item) {
    const field = item[key];
    if (typeof field !== 'string') withSharedText(field, shared);
    else if (shared.has(field)) item[key] = shared.get(field);
    else if (!UNIQUE_FIELDS.has(key)) shared.set(field, field);
  }
  return item;
}

function isObject(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
