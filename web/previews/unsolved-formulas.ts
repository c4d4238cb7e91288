import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';

const SHEET = /^xl\/worksheets\/[^/]+\.xml$/;
/** A larger workbook is drawn as it is. */
const MAX_UNPACKED_BYTES = 64 * 1024 * 1024;

/**
 * A program that writes a workbook often stores its formulas without their results, which a viewer draws as empty
 * cells. This gives each such cell its formula as text.
 */
export function withFormulasShown(workbook: ArrayBuffer): ArrayBuffer {
  let size = 0;
  const parts = unzipSync(new Uint8Array(workbook), {
    filter({ originalSize }) {
      size += originalSize;
      return size <= MAX_UNPACKED_BYTES;
    },
  });
  if (size > MAX_UNPACKED_BYTES) return workbook;
  const shown = Object.entries(parts).flatMap(([name, bytes]) => {
    const sheet = SHEET.test(name) ? showFormulas(strFromU8(bytes)) : null;
    return sheet ? [[name, strToU8(sheet)] as const] : [];
  });
  return shown.length > 0
    ? (zipSync({ ...parts, ...Object.fromEntries(shown) }, { level: 0 }).buffer as ArrayBuffer)
    : workbook;
}

/** Null when every formula has its result. */
function showFormulas(xml: string): string | null {
  if (!/<(\w+:)?f[\s>]/.test(xml)) return null;
  const sheet = new DOMParser().parseFromString(xml, 'application/xml');
  const unsolved = [...sheet.getElementsByTagNameNS('*', 'f')].filter(({ parentElement: cell }) => {
    const value = cell?.querySelector('v');
    // Empty text is a result too.
    return cell?.localName === 'c' && !value?.textContent && !(value && cell.getAttribute('t') === 'str');
  });
  for (const { parentElement: cell, namespaceURI, textContent } of unsolved) {
    const value = sheet.createElementNS(namespaceURI, 'v');
    value.textContent = `=${textContent || '…'}`;
    cell?.setAttribute('t', 'str');
    cell?.replaceChildren(value);
  }
  return unsolved.length > 0 ? new XMLSerializer().serializeToString(sheet) : null;
}
