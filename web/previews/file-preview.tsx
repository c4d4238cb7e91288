import clsx from 'clsx';
import { Download, ExternalLink, FileText } from 'lucide-react';
import { lazy, type ReactNode, Suspense } from 'react';
import { useApi } from '../api/queries.ts';
import { buttonClass } from '../ui/button.tsx';
import { formatBytes } from '../ui/format.ts';
import { EmptyState, Loaded, Loading } from '../ui/states.tsx';
import { assetKeyOf, type PreviewedFile, withQuery } from './file-address.ts';

const WorkbookGrid = lazy(() => import('./workbook-grid.tsx'));
const WordPages = lazy(() => import('./word-pages.tsx'));
const TextPreview = lazy(() => import('./text-preview.tsx'));
const OfficeFrame = lazy(() => import('./office-frame.tsx'));

const XLSX = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';
const DOCX = 'application/vnd.openxmlformats-officedocument.wordprocessingml.document';
const TEXT = /^(text\/|application\/(json|xml|sql|x-sh|javascript|toml|yaml)$)/;

interface PreviewProps {
  /** Fills its parent, a flex column. By default it has a height that suits a chat. */
  fill?: boolean;
}

/** Any address below /api/assets/. Any other is never loaded, and shows nothing. */
export function FilePreview({ url, fill }: PreviewProps & { url: string }): ReactNode {
  const key = assetKeyOf(url);
  return key && <AssetPreview assetKey={key} fill={fill} />;
}

function AssetPreview({ assetKey, fill }: PreviewProps & { assetKey: string }): ReactNode {
  const about = useApi('/api/assets/{key}/about', { params: { key: assetKey } });
  return <Loaded query={about}>{(file) => <FileView file={file} fill={fill} />}</Loaded>;
}

/** A file of this server whose name and type are already known. `children` take the place of its viewer. */
export function FileView({
  file,
  fill,
  children,
}: PreviewProps & { file: PreviewedFile; children?: ReactNode }): ReactNode {
  const viewer =
    children ??
    viewerFor(file) ??
    (fill && (
      <EmptyState icon={FileText} title="This kind of file has no preview">
        Download it to open it.
      </EmptyState>
    ));
  const height = file.mime_type.startsWith('image/') ? 'max-h-[32rem]' : 'h-[28rem]';
  const opensInTab = /^(image\/|application\/pdf)/.test(file.mime_type);
  const action = buttonClass({ variant: 'ghost', size: 'icon' });
  return (
    <div
      className={clsx('flex min-w-0 flex-col overflow-hidden bg-card', fill ? 'min-h-0 flex-1' : 'rounded-lg border')}
    >
      <div className="flex h-10 shrink-0 items-center gap-2 pr-1.5 pl-3">
        <FileText className="size-4 shrink-0 text-muted-foreground" />
        <span className="truncate font-medium">{file.name}</span>
        <span className="mr-auto shrink-0 text-xs text-muted-foreground">{formatBytes(file.size)}</span>
        {opensInTab && (
          <a
            href={file.url}
            target="_blank"
            rel="noreferrer"
            aria-label={`Open ${file.name} in a new tab`}
            className={action}
          >
            <ExternalLink />
          </a>
        )}
        <a
          href={withQuery(file.url, 'download=true')}
          download={file.name}
          aria-label={`Download ${file.name}`}
          className={action}
        >
          <Download />
        </a>
      </div>
      {viewer && (
        <div className={clsx('flex min-h-0 flex-col border-t', fill ? 'flex-1' : height)}>
          <Suspense fallback={<Loading />}>{viewer}</Suspense>
        </div>
      )}
    </div>
  );
}

function viewerFor(file: PreviewedFile): ReactNode {
  const { url, name, mime_type: type } = file;
  // As an image, an SVG runs no script and loads nothing.
  if (/^image\/(png|jpeg|gif|webp|svg\+xml)$/.test(type)) {
    return <img src={url} alt={name} className="m-auto min-h-0 max-w-full bg-white object-contain" />;
  }
  // Without this, the browser's list of pages takes half of a narrow frame.
  if (type === 'application/pdf')
    return <iframe src={`${url}#navpanes=0&view=FitH`} title={name} loading="lazy" className="flex-1" />;
  // Without allow-same-origin it has no cookies; the server's headers for it take away the network.
  if (type === 'text/html') {
    return (
      <iframe src={url} title={name} loading="lazy" sandbox="allow-scripts" className="flex-1 bg-white scheme-light" />
    );
  }
  if (file.office_preview && (type === XLSX || type === 'application/vnd.ms-excel')) return <OfficeFrame file={file} />;
  if (type === XLSX) return <WorkbookGrid file={file} />;
  if (type === DOCX) return <WordPages file={file} />;
  return TEXT.test(type) ? <TextPreview file={file} /> : null;
}
