import type { SavedRule } from '@server/underwriting/policy';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '../../api/client.ts';
import { TagBadge } from '../../book/statuses.tsx';
import { formatDate, formatMoney, plural } from '../../ui/format.ts';
import { List, ListItem } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/states.tsx';

/** The rows that a rule matches in the latest Books, with the tags that they have now. */
export function RulePreview({ rule }: { rule: SavedRule }): ReactNode {
  const preview = useQuery({
    queryKey: ['rule preview', rule],
    queryFn: ({ signal }) => api.post('/api/policy/rule-preview', { body: rule, signal }),
  });
  return (
    <Loaded query={preview}>
      {({ books_searched, match_count, retag_count, examples }) => (
        <section aria-label="Matching rows" className="rounded-lg border">
          <p role="status" className="px-4 py-2 font-medium">
            Matches {plural(match_count, 'row')} in your latest{' '}
            {books_searched === 1 ? 'Book' : `${books_searched} Books`}.
            {retag_count > 0 && ` Rows with another tag now: ${retag_count}.`}
          </p>
          {examples.length > 0 && (
            <List>
              {examples.map(({ id, book_name, date, description, amount, currency, tag }) => (
                <ListItem
                  key={`${book_name} ${id}`}
                  title={description}
                  detail={[book_name, formatDate(date), formatMoney(amount, currency)].join(' · ')}
                >
                  <TagBadge tag={tag} />
                </ListItem>
              ))}
            </List>
          )}
        </section>
      )}
    </Loaded>
  );
}
