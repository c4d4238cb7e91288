import { createRootRoute, createRoute, createRouter, lazyRouteComponent, redirect } from '@tanstack/react-router';
import { NotFound } from '../ui/not-found.tsx';
import { Failure, Loading } from '../ui/states.tsx';
import { Shell } from './shell.tsx';

/** Every screen keeps its state in plain `?name=value` pairs. */
export type Search = Record<string, string | undefined>;

const root = createRootRoute({ validateSearch: (search): Search => search as Search });
const app = createRoute({ getParentRoute: () => root, id: 'app', component: Shell });
const atRoot = { getParentRoute: () => root };
const inApp = { getParentRoute: () => app };
const screen = lazyRouteComponent;

const book = createRoute({ ...inApp, path: 'books/$id', component: screen(() => import('../books/book-page.tsx')) });
const inBook = { getParentRoute: () => book };
const chats = createRoute({ ...inApp, path: 'chats', component: screen(() => import('../chat/chats-page.tsx')) });
const workspaces = createRoute({
  ...inApp,
  path: 'workspaces',
  component: screen(() => import('../workspaces/workspaces-page.tsx')),
});

const routeTree = root.addChildren([
  createRoute({ ...atRoot, path: 'sign-in', component: screen(() => import('../sign-in/sign-in-page.tsx')) }),
  createRoute({ ...atRoot, path: 'join/$token', component: screen(() => import('../sign-in/join-page.tsx')) }),
  app.addChildren([
    createRoute({ ...inApp, path: '/', component: screen(() => import('../books/books-page.tsx')) }),
    createRoute({ ...inApp, path: 'books', beforeLoad: () => redirect({ href: '/', throw: true }) }),
    book.addChildren([
      createRoute({ ...inBook, path: '/', component: screen(() => import('../book/overview/overview-tab.tsx')) }),
      createRoute({
        ...inBook,
        path: 'transactions',
        component: screen(() => import('../book/transactions/transactions-tab.tsx')),
      }),
      createRoute({
        ...inBook,
        path: 'documents',
        component: screen(() => import('../book/documents/documents-tab.tsx')),
      }),
      createRoute({
        ...inBook,
        path: 'financials',
        component: screen(() => import('../book/financials/financials-tab.tsx')),
      }),
      createRoute({
        ...inBook,
        path: 'verification',
        component: screen(() => import('../book/verification/verification-tab.tsx')),
      }),
      createRoute({
        ...inBook,
        path: 'decision',
        component: screen(() => import('../book/decision/decision-tab.tsx')),
      }),
      createRoute({
        ...inBook,
        path: 'follow-up',
        component: screen(() => import('../book/follow-up/follow-up-tab.tsx')),
      }),
      createRoute({ ...inBook, path: 'spreadsheet', component: screen(() => import('../book/spreadsheet-tab.tsx')) }),
      createRoute({ ...inBook, path: 'chat', component: screen(() => import('../chat/book-chat.tsx')) }),
    ]),
    createRoute({ ...inApp, path: 'portfolio', component: screen(() => import('../portfolio/portfolio-page.tsx')) }),
    chats.addChildren([createRoute({ getParentRoute: () => chats, path: '$id' })]),
    workspaces.addChildren([createRoute({ getParentRoute: () => workspaces, path: '$id' })]),
    createRoute({ ...inApp, path: 'settings', beforeLoad: () => redirect({ href: '/settings/account', throw: true }) }),
    createRoute({
      ...inApp,
      path: 'settings/$section',
      component: screen(() => import('../settings/settings-page.tsx')),
    }),
    createRoute({
      ...inApp,
      path: 'api-reference',
      component: screen(() => import('../api-reference/api-reference-page.tsx')),
    }),
  ]),
]);

export const router = createRouter({
  routeTree,
  defaultPreload: 'intent',
  defaultPendingComponent: () => <Loading />,
  defaultErrorComponent: ({ error }) => <Failure error={error} retry={() => location.reload()} />,
  defaultNotFoundComponent: NotFound,
  // The default reads values as JSON, which would turn a search for 1234 into a number.
  parseSearch: (search) => Object.fromEntries(new URLSearchParams(search)),
  stringifySearch(search) {
    const query = new URLSearchParams(Object.entries(search).filter(([, value]) => value)).toString();
    return query && `?${query}`;
  },
});

declare module '@tanstack/react-router' {
  interface Register {
    router: typeof router;
  }
}
