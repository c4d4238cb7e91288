import type { Category } from '../schema/tags.ts';
import { ruleText } from './files.ts';

export interface Brand {
  name: string;
  category: Category;
}

const LONGEST_BRAND = 4;
let brands: Map<string, Brand> | undefined;

/** The chain that a shop's name begins with. The party is normalised. */
export function brandOf(party: string): Brand | null {
  brands ??= new Map(
    ruleText('brands.tsv')
      .split('\n')
      .filter((line) => line && !line.startsWith('#'))
      .map((line) => {
        const [key = '', name = '', category] = line.split('\t');
        return [key, { name, category: category as Category }];
      }),
  );
  const words = party.split(' ', LONGEST_BRAND);
  for (let length = words.length; length > 0; length--) {
    const brand = brands.get(words.slice(0, length).join(''));
    if (brand) return brand;
  }
  return null;
}
