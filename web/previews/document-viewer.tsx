import { useQuery } from '@tanstack/react-query';
import { ExternalLink } from 'lucide-react';
import { lazy, type ReactNode, Suspense } from 'react';
import { apiUrl } from '../api/client.ts';
import { apiQuery } from '../api/queries.ts';
import type { Source } from '../api/types.ts';
import { buttonClass } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Loaded, Loading } from '../ui/states.tsx';
import { FilePreview } from './file-preview.tsx';
import { type Highlight, PageViewer } from './page-viewer.tsx';

const ExportRows = lazy(() => import('./export-rows.tsx'));

interface DocumentViewerProps {
  bookId: string;
  /** Its box is highlighted, or for an export its row. */
  source: Source;
  /** More boxes. */
  highlights?: Highlight[];
}

/** One of a Book's documents, open at a place. It fills its parent, a flex column. */
export function DocumentViewer({ bookId, source, highlights = [] }: DocumentViewerProps): ReactNode {
  const params = { id: bookId, document: source.document_id };
  const { page, box, row } = source;
  const details = useQuery({
    ...apiQuery('/api/books/{id}/documents/{document}', { params }),
    refetchInterval: ({ state }) => state.data?.status === 'processing' && 1000,
  });
  return (
    <Loaded query={details}>
      {(document) => {
        if (document.pages.length === 0) {
          if (document.status === 'processing') return <Loading label="Reading…" />;
          return (
            <Suspense fallback={<Loading />}>
              {document.status === 'failed' || document.status === 'stored' ? (
                <FilePreview url={document.url} fill />
              ) : (
                <ExportRows document={document} row={row} sheet={source.sheet} />
              )}
            </Suspense>
          );
        }
        return (
          <PageViewer
            name={document.name}
            pages={document.pages}
            imageUrl={(number) =>
              apiUrl('/api/books/{id}/documents/{document}/pages/{page}', {
                params: { ...params, page: String(number) },
              })
            }
            page={page}
            highlights={page && box ? [{ page, box }, ...highlights] : highlights}
            actions={
              <a
                href={document.url}
                target="_blank"
                rel="noreferrer"
                aria-label="Open the original file"
                className={buttonClass({ variant: 'ghost', size: 'icon' })}
              >
                <ExternalLink />
              </a>
            }
          />
        );
      }}
    </Loaded>
  );
}

export function SourceDialog({
  title = 'Source',
  onClose,
  ...viewer
}: DocumentViewerProps & { title?: string; onClose(): void }): ReactNode {
  return (
    <Dialog title={title} size="side" onClose={onClose}>
      <DocumentViewer {...viewer} />
    </Dialog>
  );
}
