/**
 * What is mutated, and the tests that must notice, each by the start of its path. Slow tests come last. All of them
 * run the source in their own process: no mutant is active in dist/, which reader threads and the built program run.
 */
export const AREAS = {
  ledger: { source: ['src/ledger/'], tests: ['ledger/'] },
  underwriting: {
    source: ['src/underwriting/'],
    tests: [
      'underwriting/',
      'deals/programs',
      'deals/pricing',
      'verification/',
      'underwriting/kinds',
      'underwriting/trades',
    ],
  },
  deals: { source: ['src/deals/'], tests: ['workbook/summary', 'deals/', 'deals/decisions', 'deals/letters'] },
  access: {
    source: [
      'src/http/authenticate.ts',
      'src/http/origins.ts',
      'src/identity/actor.ts',
      'src/identity/api-keys.ts',
      'src/identity/invitations.ts',
      'src/identity/oidc-profile.ts',
      'src/identity/organisations.ts',
      'src/identity/setup.ts',
    ],
    tests: ['http/scopes', 'http/oidc', 'http/access', 'http/sign-in', 'http/lost-work'],
  },
};
