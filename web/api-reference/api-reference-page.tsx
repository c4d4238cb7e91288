import 'rapidoc';
import { Link } from '@tanstack/react-router';
import { Download } from 'lucide-react';
import type {} from 'rapidoc/react';
import type { ReactNode } from 'react';
import { buttonClass } from '../ui/button.tsx';
import { Page } from '../ui/layout.tsx';

const COLOURS = {
  light: { 'bg-color': '#ffffff', 'text-color': '#161b24', 'primary-color': '#1f4fc4' },
  dark: { 'bg-color': '#161a21', 'text-color': '#e6e9ef', 'primary-color': '#8ab0ff' },
};

export default function ApiReferencePage(): ReactNode {
  const theme = document.documentElement.dataset.theme === 'dark' ? 'dark' : 'light';
  const description = (
    <>
      Send an{' '}
      <Link to="/settings/$section" params={{ section: 'keys' }} className="link">
        API key
      </Link>{' '}
      as <code>Authorization: Bearer KEY</code>. Money is in currency units, and what cannot be known is null. An error
      is <code className="whitespace-nowrap">{'{ error: { code, message } }'}</code>.
    </>
  );
  const download = (
    <a href="/api/openapi.json" download className={buttonClass()}>
      <Download /> openapi.json
    </a>
  );
  return (
    <div className="mx-auto w-full max-w-5xl">
      <Page title="API reference" description={description} actions={download}>
        {/* It does not try routes, since that would change real Books under the reader's own session. */}
        <rapi-doc
          spec-url="/api/openapi.json"
          render-style="view"
          schema-style="table"
          default-schema-tab="schema"
          theme={theme}
          {...COLOURS[theme]}
          regular-font="'Inter Variable', sans-serif"
          load-fonts="false"
          show-header="false"
          show-info="false"
          allow-try="false"
          allow-authentication="false"
          allow-server-selection="false"
          update-route="false"
          className="h-auto min-w-0 rounded-lg [&::part(section-endpoint-head-description)]:text-muted-foreground"
        />
      </Page>
    </div>
  );
}
