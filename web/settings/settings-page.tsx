import { Link, useNavigate, useParams } from '@tanstack/react-router';
import { Lock } from 'lucide-react';
import { type ComponentType, lazy, type ReactNode, Suspense } from 'react';
import { useHasRole } from '../api/session.ts';
import { Select } from '../ui/fields.tsx';
import { Page } from '../ui/layout.tsx';
import { NotFound } from '../ui/not-found.tsx';
import { EmptyState, Loading } from '../ui/states.tsx';

interface Section {
  group: string;
  path: string;
  title: string;
  Screen: ComponentType;
  adminOnly: boolean;
}

type Entry = [path: string, title: string, load: () => Promise<{ default: ComponentType }>, who?: 'admin'];

function group(name: string, ...entries: Entry[]): Section[] {
  return entries.map(([path, title, load, who]) => ({
    group: name,
    path,
    title,
    Screen: lazy(load),
    adminOnly: who === 'admin',
  }));
}

const SECTIONS = [
  ...group(
    'You',
    ['account', 'Account', () => import('./account.tsx')],
    ['keys', 'API keys', () => import('./keys.tsx')],
  ),
  ...group(
    'Policy',
    ['revenue', 'Revenue', () => import('./policy/revenue.tsx')],
    ['buy-box', 'Buy box', () => import('./policy/buy-box.tsx')],
    ['offer-sheet', 'Offer sheet', () => import('./policy/offer-conditions.tsx')],
    ['funders', 'Funders', () => import('./policy/funders.tsx')],
    ['rules', 'Saved rules', () => import('./policy/saved-rules.tsx')],
  ),
  ...group(
    'Services',
    ['models', 'Models', () => import('../chat/model-settings.tsx'), 'admin'],
    ['playbooks', 'Playbooks', () => import('../chat/playbook-settings.tsx'), 'admin'],
    ['sandbox', 'Sandbox', () => import('./sandbox.tsx'), 'admin'],
    ['reading', 'Reading', () => import('./reading.tsx'), 'admin'],
    ['research', 'Research', () => import('../book/verification/research-settings.tsx'), 'admin'],
    ['mail', 'Mail', () => import('./mail/mail-settings.tsx'), 'admin'],
    ['letters', 'Letters', () => import('./mail/letter-settings.tsx'), 'admin'],
    ['connectors', 'Connectors', () => import('../connectors/connector-settings.tsx')],
  ),
  ...group(
    'Organisation',
    ['team', 'Team', () => import('./team.tsx')],
    ['organisations', 'Organisations', () => import('./organisations.tsx')],
    ['files', 'Files', () => import('./files.tsx'), 'admin'],
    ['retention', 'Retention', () => import('./retention.tsx'), 'admin'],
    ['audit', 'Audit log', () => import('./audit.tsx'), 'admin'],
  ),
];

export default function SettingsPage(): ReactNode {
  const { section } = useParams({ from: '/app/settings/$section' });
  const navigate = useNavigate();
  const isAdmin = useHasRole('admin');
  const offered = SECTIONS.filter(({ adminOnly }) => isAdmin || !adminOnly);
  const current = SECTIONS.find(({ path }) => path === section);
  if (!current) return <NotFound />;
  return (
    <div className="mx-auto flex w-full max-w-6xl max-md:flex-col">
      <Select
        aria-label="Settings"
        className="mx-4 mt-4 md:hidden"
        value={section}
        onChange={({ target }) => navigate({ to: '/settings/$section', params: { section: target.value } })}
      >
        {offered.map(({ path, title }) => (
          <option key={path} value={path}>
            {title}
          </option>
        ))}
      </Select>
      <nav
        aria-label="Settings"
        className="sticky top-0 flex w-52 shrink-0 flex-col self-start py-3 pl-6 max-md:hidden"
      >
        {offered.map(({ group, path, title }, index) => (
          <div key={path}>
            {group !== offered[index - 1]?.group && (
              <p className="mt-4 mb-1 px-2.5 text-xs font-medium text-muted-foreground">{group}</p>
            )}
            <Link
              to="/settings/$section"
              params={{ section: path }}
              className="block rounded-md px-2.5 py-1.5 hover:bg-muted aria-[current=page]:bg-primary-soft aria-[current=page]:font-medium aria-[current=page]:text-primary"
            >
              {title}
            </Link>
          </div>
        ))}
      </nav>
      <Page title={current.title}>
        <Suspense key={section} fallback={<Loading />}>
          {offered.includes(current) ? (
            <current.Screen />
          ) : (
            <EmptyState icon={Lock} title="Only an admin can open this" />
          )}
        </Suspense>
      </Page>
    </div>
  );
}
