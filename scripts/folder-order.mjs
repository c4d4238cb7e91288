// Holds the imports to the order that docs/architecture.md draws, so that the picture cannot drift from the code.
// Biome can do this only with a copy of the whole list for each folder.
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { parseSync } from 'vite';

const PICTURE = 'docs/architecture.md';

/**
 * @param {string} root The project's folder.
 * @returns {string[]} One line for each import that goes against the order.
 */
export function importsOutOfOrder(root) {
  const orders = ordersIn(readFileSync(join(root, PICTURE), 'utf8'));
  const files = ['src', 'web']
    .flatMap((top) => readdirSync(join(root, top), { recursive: true }).map((path) => `${top}/${path}`))
    .map((path) => path.replaceAll(sep, posix.sep))
    .filter((path) => /\.tsx?$/.test(path));
  return files.flatMap((file) =>
    importsOf(file, readFileSync(join(root, file), 'utf8'))
      .filter((imported) => !isAllowed(orders, file, imported))
      .map((imported) => `${file} imports ${imported}, against the order of folders in ${PICTURE}.`),
  );
}

/**
 * @param {string} picture
 * @returns {Map<string, string[]>} For each folder, its sub-folders from the lowest up.
 */
function ordersIn(picture) {
  const tree = [...picture.matchAll(/^[├└]─ (\S+)\//gm)].map(([, name = '']) => name);
  const lines = picture.matchAll(/^(\S+)\/ +(\S+(?:\s+→ \S+)+)$/gm);
  return new Map([
    ['src', tree.reverse()],
    ...[...lines].map(([, folder = '', order = '']) => /** @type {const} */ ([folder, order.split(/\s+→ /)])),
  ]);
}

/**
 * @param {string} file
 * @param {string} source
 * @returns {string[]}
 */
function importsOf(file, source) {
  const { staticImports, staticExports, dynamicImports } = parseSync(file, source).module;
  return [...staticImports, ...staticExports.flatMap(({ entries }) => entries), ...dynamicImports]
    .flatMap(({ moduleRequest }) => (moduleRequest ? source.slice(moduleRequest.start + 1, moduleRequest.end - 1) : []))
    .filter((specifier) => specifier.startsWith('.'))
    .map((specifier) => posix.join(posix.dirname(file), specifier));
}

/**
 * Only an import from one folder into its sibling has a direction. A folder's own files may use, and be used by, any
 * of its sub-folders.
 * @param {Map<string, string[]>} orders
 * @param {string} file
 * @param {string} imported
 * @returns {boolean}
 */
function isAllowed(orders, file, imported) {
  const [from, to] = [posix.dirname(file).split('/'), posix.dirname(imported).split('/')];
  const depth = from.findIndex((folder, index) => folder !== to[index]);
  const [importer, target] = [from[depth], to[depth]];
  if (!importer || !target) return true;
  const order = orders.get(from.slice(0, depth).join('/')) ?? [];
  return order.includes(target) && order.indexOf(target) < order.indexOf(importer);
}
