import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { normalise } from '../src/underwriting/rulebook/words.ts';

// Writes rules/brands.tsv from an unpacked copy of the npm package name-suggestion-index:
// npx tsx scripts/make-brands.ts path/to/package

const KINDS: [category: string, kinds: RegExp][] = [
  // Some of these sell fuel too.
  ['supplies', /shop\/(supermarket|wholesale|department_store)/],
  ['fuel', /amenity\/(fuel|charging_station)|shop\/(convenience|gas)/],
  [
    'travel_and_meals',
    /amenity\/(fast_food|restaurant|cafe|bar|pub|ice_cream|car_rental|parking)|tourism\/(hotel|motel)/,
  ],
  ['repairs', /amenity\/car_wash|shop\/(car_repair|tyres|truck_repair|locksmith)/],
  ['shipping', /amenity\/post_office|shop\/copyshop/],
  ['equipment_rental', /shop\/(tool_hire|plant_hire|rental)/],
  ['rent', /shop\/storage_rental/],
  ['utilities', /shop\/(mobile_phone|telecommunication)/],
  ['supplies', /amenity\/pharmacy|shop\/(?!money_lender|pawnbroker|car$|travel_agency|funeral|hairdresser|massage)/],
];
const SHORTEST_KEY = 4;

interface Item {
  locationSet: { include?: unknown[] };
  matchNames?: string[];
  tags: { brand?: string };
}

const [folder = ''] = process.argv.slice(2);
const read = (path: string): string => readFileSync(join(folder, path), 'utf8');
const index: Record<string, { items: Item[] }> = JSON.parse(read('dist/json/nsi.min.json')).nsi;
const lines = new Map<string, string>();
for (const [category, kinds] of KINDS) {
  const items = Object.entries(index).flatMap(([path, { items }]) =>
    path.startsWith('brands/') && kinds.test(path) ? items : [],
  );
  for (const {
    locationSet,
    tags: { brand },
  } of items) {
    if (!brand || !locationSet.include?.some((place) => /^(?:us\b|001$|conus$)/.test(String(place)))) continue;
    const key = normalise(brand).replace(/^THE /, '').replaceAll(' ', '');
    if (/^[A-Z\d&]+$/.test(key) && key.length >= SHORTEST_KEY && !lines.has(key))
      lines.set(key, `${key}\t${brand}\t${category}`);
  }
}
const notice = [
  'Shop chains in the United States: the name in capitals without spaces, the name to show, and a category.',
  `Made by scripts/make-brands.ts from name-suggestion-index ${JSON.parse(read('package.json')).version}, under this licence:`,
  '',
  ...read('LICENSE.md').trim().split('\n'),
];
writeFileSync(
  'rules/brands.tsv',
  `${[...notice.map((line) => `# ${line}`.trim()), ...[...lines.values()].sort()].join('\n')}\n`,
);
