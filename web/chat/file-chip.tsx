import { FileText, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../ui/button.tsx';
import { formatBytes } from '../ui/format.ts';
import { Spinner } from '../ui/states.tsx';

interface FileChipProps {
  /** Without a `url` it is still being uploaded. */
  file: { name: string; size: number; url?: string; mime_type?: string };
  onOpen?(): void;
  onRemove?(): void;
}

export function FileChip({ file, onOpen, onRemove }: FileChipProps): ReactNode {
  return (
    <div className="flex max-w-full min-w-0 items-center rounded-xl border bg-card">
      <button
        type="button"
        disabled={!onOpen}
        onClick={onOpen}
        className="flex min-w-0 flex-1 items-center gap-2 rounded-xl p-1.5 pr-3 text-left"
      >
        <span className="flex size-9 shrink-0 items-center justify-center overflow-hidden rounded-lg bg-primary-soft text-primary">
          <Thumbnail {...file} />
        </span>
        <span className="min-w-0">
          <span className="block truncate font-medium">{file.name}</span>
          <span className="block text-xs text-muted-foreground">
            {file.url ? formatBytes(file.size) : 'Uploading…'}
          </span>
        </span>
      </button>
      {onRemove && (
        <Button
          variant="ghost"
          size="icon"
          icon={X}
          aria-label={`Remove ${file.name}`}
          className="mr-1"
          onClick={onRemove}
        />
      )}
    </div>
  );
}

function Thumbnail({ url, mime_type = '' }: FileChipProps['file']): ReactNode {
  if (!url) return <Spinner />;
  if (!/^image\/(png|jpeg|gif|webp)$/.test(mime_type)) return <FileText className="size-4" />;
  return <img src={url} alt="" loading="lazy" className="size-full object-cover" />;
}
