import { Link, Outlet, useLocation, useNavigate } from '@tanstack/react-router';
import { BookOpen, ChartColumn, FolderTree, MessagesSquare, Settings } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useEffect } from 'react';
import { useSession } from '../api/session.ts';
import logo from '../ui/logo.svg';
import { Loaded } from '../ui/states.tsx';
import { AccountMenu } from './account-menu.tsx';
import { ServerNotice } from './server-notice.tsx';

const Notifications = lazy(() => import('../chat/notifications.tsx'));

const SECTIONS = [
  { to: '/', label: 'Books', icon: BookOpen, paths: /^\/(books|$)/ },
  { to: '/portfolio', label: 'Portfolio', icon: ChartColumn, paths: /^\/portfolio/ },
  { to: '/chats', label: 'Chats', icon: MessagesSquare, paths: /^\/chats/ },
  { to: '/workspaces', label: 'Workspaces', icon: FolderTree, paths: /^\/workspaces/ },
  { to: '/settings', label: 'Settings', icon: Settings, paths: /^\/settings/ },
] as const;

/** The frame around every screen that needs a signed-in person. A screen is a child of a full-height flex column. */
export function Shell(): ReactNode {
  return (
    <div className="flex h-dvh flex-col">
      <Loaded query={useSession()}>
        {(session) =>
          session.user ? (
            <>
              <a href="#main" className="sr-only z-50 bg-card focus:not-sr-only focus:absolute focus:p-3">
                Skip to the content
              </a>
              <header className="flex h-12 shrink-0 items-center gap-1 border-b bg-card px-4 sm:px-6">
                <Link
                  to="/"
                  aria-label="Underwright"
                  className="mr-3 flex shrink-0 items-center gap-2 font-semibold tracking-tight"
                >
                  <img src={logo} alt="" className="size-6" />
                  <span className="text-base max-md:hidden">Underwright</span>
                </Link>
                <Sections />
                <Suspense>
                  <Notifications />
                </Suspense>
                <AccountMenu session={session} />
              </header>
              <ServerNotice />
              <main
                id="main"
                tabIndex={-1}
                className="relative flex min-h-0 flex-1 flex-col overflow-y-auto outline-none"
              >
                <Outlet />
              </main>
            </>
          ) : (
            <GoToSignIn />
          )
        }
      </Loaded>
    </div>
  );
}

function Sections(): ReactNode {
  const { pathname } = useLocation();
  return (
    <nav aria-label="Main" className="flex flex-1 gap-0.5">
      {SECTIONS.map(({ to, label, icon: Icon, paths }) => (
        <Link
          key={to}
          to={to}
          data-current={paths.test(pathname)}
          className="flex h-8 items-center gap-1.5 rounded-md px-2.5 font-medium text-muted-foreground hover:text-foreground data-[current=true]:bg-muted data-[current=true]:text-foreground"
        >
          <Icon className="size-4" />
          <span className="max-sm:sr-only">{label}</span>
        </Link>
      ))}
    </nav>
  );
}

function GoToSignIn(): ReactNode {
  const navigate = useNavigate();
  useEffect(() => {
    const { pathname, search } = window.location;
    if (pathname === '/sign-in') return;

    navigate({
      to: '/sign-in',
      search: { next: pathname === '/' ? undefined : pathname + search },
      replace: true,
    });
  }, [navigate]);
  return null;
}
