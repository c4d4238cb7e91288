import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { WrappedPdfiumModule } from '@embedpdf/pdfium';

type Api = Omit<WrappedPdfiumModule, 'pdfium'>;
type RawApi = Record<keyof Api, (...args: number[]) => number>;
type Exports = RawApi & { memory: { buffer: ArrayBuffer }; malloc(size: number): number; free(pointer: number): void };

/** PDFium's C API, compiled to WebAssembly. There is one for each thread. */
export interface Pdfium {
  /** Converts strings and booleans. */
  api: WrappedPdfiumModule;
  /** The same functions on bare numbers, several times faster: for calls made per glyph or per object. */
  raw: Exports;
  /** 256 bytes for out-parameters. Any call may overwrite them. */
  scratch: number;
  /** Ask again after each call: memory that grows leaves earlier views empty. */
  view(): DataView;
  bytes(pointer: number, length: number): Uint8Array;
}

let loading: Promise<Pdfium> | undefined;

export function loadPdfium(): Promise<Pdfium> {
  loading ??= instantiate();
  return loading;
}

async function instantiate(): Promise<Pdfium> {
  const wasmPath = createRequire(import.meta.url).resolve('@embedpdf/pdfium/pdfium.wasm');
  const [{ init }, wasmBinary] = await Promise.all([import('@embedpdf/pdfium'), readFile(wasmPath)]);
  const api = await init({ wasmBinary });
  api.PDFiumExt_Init();
  const raw = api.pdfium.wasmExports as Exports;
  const { memory } = raw;
  let view = new DataView(memory.buffer);
  let sentinel = new Uint8Array(memory.buffer, 0, 1);
  return {
    api,
    raw,
    scratch: raw.malloc(256),
    view(): DataView {
      // Looking at a view is far cheaper than asking the memory for its buffer.
      if (sentinel.length === 0) {
        view = new DataView(memory.buffer);
        sentinel = new Uint8Array(memory.buffer, 0, 1);
      }
      return view;
    },
    bytes: (pointer, length) => new Uint8Array(memory.buffer, pointer, length),
  };
}

/** The 32-bit float at `scratch + 4 * index`. */
export function scratchFloat(pdfium: Pdfium, index: number): number {
  return pdfium.view().getFloat32(pdfium.scratch + 4 * index, true);
}

/** The unsigned 32-bit integer at `scratch + 4 * index`. */
export function scratchInteger(pdfium: Pdfium, index: number): number {
  return pdfium.view().getUint32(pdfium.scratch + 4 * index, true);
}
