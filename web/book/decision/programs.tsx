import type { ReactNode } from 'react';
import { labelOf } from '../../ui/format.ts';
import { Card, List, ListItem } from '../../ui/layout.tsx';
import { ResultBadge } from '../statuses.tsx';
import type { Deal } from './use-deal.ts';

/** With only the default program, the buy box says it all. */
export function Programs({ programs }: Pick<Deal, 'programs'>): ReactNode {
  if (programs.length < 2) return null;
  return (
    <Card title="Programs" className="computed" flush>
      <List>
        {programs.map(({ program, result, rules, condition }) => {
          const unmet = rules.filter((rule) => rule.result !== 'pass').map(({ message }) => message);
          const verdict = condition ? [`${labelOf(result)}, ${condition}.`] : [];
          return (
            <ListItem
              key={program}
              title={program}
              detail={rules.length === 0 ? 'It has no rules.' : [...verdict, ...unmet].join(' ')}
            >
              <ResultBadge result={result} settled={condition === null} />
            </ListItem>
          );
        })}
      </List>
    </Card>
  );
}
