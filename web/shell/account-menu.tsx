import { useNavigate } from '@tanstack/react-router';
import { Braces, LogOut, UserRound } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { api } from '../api/client.ts';
import { useAction } from '../api/queries.ts';
import { switchOrganisation } from '../api/session.ts';
import type { Session } from '../api/types.ts';
import { labelOf } from '../ui/format.ts';
import { Menu, MenuChoice, MenuItem, MenuSeparator } from '../ui/menu.tsx';
import { chooseTheme, chosenTheme, type Theme } from './theme.ts';

const THEMES: Theme[] = ['system', 'light', 'dark'];

async function leave(): Promise<void> {
  await api.delete('/api/session');
  // Drafts are not for the next person at this browser.
  sessionStorage.clear();
  location.assign('/sign-in');
}

export function AccountMenu({ session: { user, organisation, organisations } }: { session: Session }): ReactNode {
  const navigate = useNavigate();
  const [theme, setTheme] = useState(chosenTheme);
  const switchTo = useAction(switchOrganisation);
  const signOut = useAction(leave);
  // A link that is opened in a new tab, or a file's link, goes by the organisation that was chosen last.
  const shown = organisations.length > 1 && organisation?.id;
  useEffect(() => {
    if (!shown) return;
    const choose = (): unknown =>
      api.put('/api/session/organisation', { body: { organisation_id: shown } }).catch(() => undefined);
    addEventListener('focus', choose);
    return () => removeEventListener('focus', choose);
  }, [shown]);
  const trigger = (
    <button type="button" className="flex h-8 items-center gap-2 rounded-md px-1.5 hover:bg-muted">
      <span className="sr-only">Account menu</span>
      <span className="max-w-48 truncate text-muted-foreground max-md:hidden">{organisation?.name}</span>
      <span className="grid size-6 place-items-center rounded-full bg-primary-soft text-xs font-semibold text-primary uppercase">
        {[...(user?.name ?? '')][0]}
      </span>
    </button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuItem icon={UserRound} onSelect={() => navigate({ to: '/settings' })}>
        {user?.name} <span className="text-muted-foreground">{labelOf(organisation?.role ?? '')}</span>
      </MenuItem>
      <MenuItem icon={Braces} onSelect={() => navigate({ to: '/api-reference' })}>
        API reference
      </MenuItem>
      <MenuSeparator />
      {organisations.length > 1 && (
        <MenuChoice
          label="Organisation"
          value={organisation?.id}
          options={organisations.map(({ id, name }) => ({ value: id, label: name }))}
          onChange={switchTo.mutate}
        />
      )}
      <MenuChoice
        label="Theme"
        value={theme}
        options={THEMES.map((value) => ({ value, label: labelOf(value) }))}
        onChange={(chosen) => {
          chooseTheme(chosen);
          setTheme(chosen);
        }}
      />
      <MenuSeparator />
      <MenuItem icon={LogOut} onSelect={signOut.mutate}>
        Sign out
      </MenuItem>
    </Menu>
  );
}
