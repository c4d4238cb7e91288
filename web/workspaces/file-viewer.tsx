import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import mime from 'mime';
import { type ReactNode, useEffect, useState } from 'react';
import { apiUrl, request } from '../api/client.ts';
import { withQuery } from '../previews/file-address.ts';
import { FileView } from '../previews/file-preview.tsx';
import { IconButton } from '../ui/button.tsx';
import { ScrollRegion } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';
import { nameOf, useWorkspace } from './workspace.ts';

interface FileViewerProps {
  path: string;
  sha256: string;
  size: number;
  /** By default, the person's own view. */
  version?: number;
  /** As the person had it before the agent's staged changes. */
  beforeAgent?: boolean;
  /** The page to open at. */
  page?: number;
}

/** The server draws these, so that a search result opens at the page that it names. */
const DRAWN = /\.(docx|docm|dotx|tiff?)$/i;

/** It fills its parent, a flex column. */
export function FileViewer(props: FileViewerProps): ReactNode {
  const { path, sha256, size, version, beforeAgent } = props;
  const { id } = useWorkspace();
  const address = apiUrl('/api/workspaces/{id}/files/{path*}', {
    params: { id, path },
    query: { version, before_agent: beforeAgent ? 'true' : undefined },
  });
  // The address stays the same when the file changes, and the preview must not.
  const url = withQuery(address, `content=${sha256}`);
  const file = { url, name: nameOf(path), size, mime_type: mime.getType(path) ?? 'application/octet-stream' };
  if (!DRAWN.test(path)) return <FileView key={url} file={file} fill />;
  return (
    <FileView file={file} fill>
      <Pages key={`${url} ${props.page}`} {...props} />
    </FileView>
  );
}

function Pages({ path, sha256, version, beforeAgent, page: first = 1 }: FileViewerProps): ReactNode {
  const { id } = useWorkspace();
  const [page, setPage] = useState(first);
  const drawn = useQuery({
    queryKey: ['workspace page', sha256, page],
    async queryFn({ signal }) {
      const url = apiUrl('/api/workspaces/{id}/pages/{path*}', {
        params: { id, path },
        query: { version, page, before_agent: beforeAgent ? 'true' : undefined },
      });
      const response = await request(url, { signal });
      return { page, picture: await response.blob(), count: Number(response.headers.get('x-page-count')) };
    },
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
  return (
    <Loaded query={drawn}>
      {({ picture, count, page: shown }) => (
        <>
          <ScrollRegion label={`Pages of ${nameOf(path)}`} className="min-h-0 flex-1 bg-muted p-4">
            <Picture picture={picture} alt={`Page ${shown} of ${nameOf(path)}`} />
          </ScrollRegion>
          {count > 1 && (
            <div className="flex shrink-0 items-center justify-center gap-2 border-t py-1 tabular-nums">
              <IconButton
                icon={ChevronLeft}
                label="Previous page"
                data-repeats
                disabled={page <= 1}
                onClick={() => setPage(page - 1)}
              />
              Page {shown} of {count}
              <IconButton
                icon={ChevronRight}
                label="Next page"
                data-repeats
                disabled={page >= count}
                onClick={() => setPage(page + 1)}
              />
            </div>
          )}
        </>
      )}
    </Loaded>
  );
}

function Picture({ picture, alt }: { picture: Blob; alt: string }): ReactNode {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const made = URL.createObjectURL(picture);
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [picture]);
  return url && <img src={url} alt={alt} className="mx-auto w-full max-w-3xl bg-white shadow" />;
}
