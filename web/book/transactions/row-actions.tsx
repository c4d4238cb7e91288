import { BookmarkPlus, ChevronDown, Keyboard, Landmark, Pencil, Tag as TagIcon, UserRound } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import type { Tag, Transaction } from '../../api/types.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog, DialogButton } from '../../ui/dialog.tsx';
import { labelOf, plural } from '../../ui/format.ts';
import { Facts } from '../../ui/layout.tsx';
import { Menu, MenuItem, MenuLabel, MoreMenu } from '../../ui/menu.tsx';
import { useBookId } from '../book-context.ts';
import { ExcludeItem } from '../corrections/exclude-item.tsx';
import { FixRowDialog } from '../corrections/ledger-dialogs.tsx';
import {
  CounterpartyDialog,
  idsOf,
  PositionDialog,
  type RowsDialogProps,
  saveAsRule,
  TagDialog,
} from '../corrections/row-dialogs.tsx';
import { correctOrAsk, showFailure, useCorrect } from '../corrections/use-correct.ts';
import { DIRECTION_LABELS, type Direction, directionOf, TAG_KEYS, TAGS } from '../vocabulary.ts';

const directionsOf = (rows: Transaction[]): Direction[] => [...new Set(rows.map(directionOf))].sort();

/** Tags those of the rows whose money moves the tag's way. */
function useRetag(rows: Transaction[]): (tag: Tag) => void {
  const correct = useCorrect();
  return (tag) => {
    const fitting = rows.filter((row) => TAGS[directionOf(row)].includes(tag));
    const done = `Tagged ${plural(fitting.length, 'row')} as ${labelOf(tag).toLowerCase()}`;
    correctOrAsk(() => correct(done, { type: 'retag', transaction_ids: idsOf(fitting), tag }));
  };
}

/** Everything that can be done to one row or to many. */
export function RowActions({ rows }: { rows: Transaction[] }): ReactNode {
  const bookId = useBookId();
  const retag = useRetag(rows);
  const [dialog, setDialog] = useState<ReactNode>(null);
  const [first, ...rest] = rows;
  if (!first) return null;
  // A dialog keeps the rows that it was opened for, though its change may take them off the list.
  const props: RowsDialogProps = { rows: [first, ...rest], onClose: () => setDialog(null) };
  const directions = directionsOf(rows);
  const ids = idsOf(rows);
  return (
    <>
      <Menu
        trigger={
          <Button icon={TagIcon}>
            Tag <ChevronDown />
          </Button>
        }
      >
        {directions.map((direction) => (
          <div key={direction}>
            <MenuLabel>{DIRECTION_LABELS[direction]}</MenuLabel>
            {TAGS[direction].map((tag) => (
              <MenuItem key={tag} onSelect={() => retag(tag)}>
                {labelOf(tag)}
                <span aria-hidden className="ml-auto pl-4 text-xs text-muted-foreground">
                  {directions.length === 1 && TAG_KEYS[direction][tag]}
                </span>
              </MenuItem>
            ))}
          </div>
        ))}
      </Menu>
      <Button icon={Landmark} onClick={() => setDialog(<PositionDialog {...props} />)}>
        Position
      </Button>
      <MoreMenu label="More corrections">
        <MenuItem icon={TagIcon} disabled={directions.length > 1} onSelect={() => setDialog(<TagDialog {...props} />)}>
          Tag with a category and reason
        </MenuItem>
        <MenuItem icon={UserRound} onSelect={() => setDialog(<CounterpartyDialog {...props} />)}>
          Rename the counterparty
        </MenuItem>
        <MenuItem
          icon={BookmarkPlus}
          disabled={rest.length > 0}
          onSelect={() => saveAsRule(bookId, first).catch(showFailure)}
        >
          Save its tag as a rule for all Books
        </MenuItem>
        <MenuItem
          icon={Pencil}
          disabled={rest.length > 0}
          onSelect={() => setDialog(<FixRowDialog row={first} onClose={props.onClose} />)}
        >
          Fix a misread row
        </MenuItem>
        <ExcludeItem
          name={plural(rows.length, 'row')}
          ids={ids}
          excluded={rows.every(({ excluded }) => excluded)}
          exclusion={{ type: 'exclude_transactions', transaction_ids: ids }}
        />
      </MoreMenu>
      {dialog}
    </>
  );
}

const MOVES: [string, string][] = [
  ['Move', '↑ ↓ or J K'],
  ['Show the row on its page', 'Enter'],
  ['Select', 'Space or X'],
  ['Select a range', 'Shift + ↑ ↓'],
  ['Select all that are listed', 'Ctrl or ⌘ + A'],
  ['Clear and close', 'Esc'],
];

/** Makes the digit keys tag these rows while the grid has the focus, and offers the list of keys. */
export function TaggingKeys({ rows }: { rows: Transaction[] }): ReactNode {
  const retag = useRetag(rows);
  const onKey = useEffectEvent(({ key, target, ctrlKey, metaKey, altKey, repeat }: KeyboardEvent) => {
    if (
      !/^\d$/.test(key) ||
      ctrlKey ||
      metaKey ||
      altKey ||
      repeat ||
      !(target instanceof Element && target.closest('[role=grid]'))
    )
      return;
    const meant = new Set(
      directionsOf(rows).map((direction) => TAGS[direction].find((tag) => TAG_KEYS[direction][tag] === key)),
    );
    const [tag] = meant;
    if (meant.size > 1) showFailure('That key means different tags for money in and money out. Use the Tag menu.');
    else if (tag) retag(tag);
  });
  useEffect(() => {
    window.addEventListener('keydown', onKey);
    return () => window.removeEventListener('keydown', onKey);
  }, []);

  const help = (close: () => void): ReactNode => (
    <Dialog title="Keys in the table" size="lg" onClose={close}>
      <Facts facts={MOVES} />
      <div className="mt-4 grid grid-cols-2 gap-8 border-t pt-4">
        {(['credit', 'debit'] as const).map((direction) => (
          <div key={direction}>
            <h3 className="mb-2 font-semibold">{DIRECTION_LABELS[direction]}</h3>
            <Facts facts={TAGS[direction].map((tag) => [labelOf(tag), TAG_KEYS[direction][tag]])} />
          </div>
        ))}
      </div>
    </Dialog>
  );
  return (
    <DialogButton variant="ghost" size="sm" icon={Keyboard} className="max-sm:hidden" dialog={help}>
      Keys
    </DialogButton>
  );
}
