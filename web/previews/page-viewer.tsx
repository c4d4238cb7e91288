import clsx from 'clsx';
import { ChevronLeft, ChevronRight, ZoomIn, ZoomOut } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Box } from '../api/types.ts';
import { IconButton } from '../ui/button.tsx';
import { ScrollRegion } from '../ui/layout.tsx';
import { Failure, Loading } from '../ui/states.tsx';

export interface Highlight {
  page: number;
  box: Box;
  /** `danger` for a sign of tampering or a gap. */
  tone?: 'warning' | 'danger';
  label?: string;
}

interface PageSize {
  width: number;
  height: number;
}

interface PageViewerProps {
  name: string;
  /** In points. */
  pages: PageSize[];
  imageUrl(page: number): string;
  /** The page to open at; by default that of the first highlight. */
  page?: number;
  highlights?: Highlight[];
  /** At the end of the toolbar. */
  actions?: ReactNode;
}

const ZOOMS = [1, 1.5, 2, 3];
const MARGIN = 2;

/** One page at a time, with boxes drawn over it. It fills its parent, a flex column. */
export function PageViewer({ name, pages, imageUrl, page, highlights = [], actions }: PageViewerProps): ReactNode {
  const wanted = page ?? highlights[0]?.page ?? 1;
  const target = `${name} ${wanted} ${highlights[0]?.box}`;
  const [turned, setTurned] = useState<{ from: string; to: number }>();
  const [zoom, setZoom] = useState(0);
  const current = Math.min(turned?.from === target ? turned.to : wanted, pages.length);
  const turnBy = (step: number): void => setTurned({ from: target, to: current + step });
  const size = pages[current - 1];
  return (
    <div className="flex min-h-0 min-w-0 flex-1 flex-col">
      <div className="flex h-10 shrink-0 items-center gap-0.5 border-b pr-1.5 pl-3">
        <span className="mr-auto truncate text-muted-foreground">{name}</span>
        <IconButton
          icon={ChevronLeft}
          label="Previous page"
          data-repeats
          disabled={current <= 1}
          onClick={() => turnBy(-1)}
        />
        <span className="shrink-0 text-xs tabular-nums">
          Page {current} of {pages.length}
        </span>
        <IconButton
          icon={ChevronRight}
          label="Next page"
          data-repeats
          disabled={current >= pages.length}
          onClick={() => turnBy(1)}
        />
        <IconButton
          icon={ZoomOut}
          label="Zoom out"
          data-repeats
          disabled={zoom === 0}
          onClick={() => setZoom(zoom - 1)}
        />
        <IconButton
          icon={ZoomIn}
          label="Zoom in"
          data-repeats
          disabled={zoom === ZOOMS.length - 1}
          onClick={() => setZoom(zoom + 1)}
        />
        {actions}
      </div>
      <ScrollRegion label="Page" className="min-h-0 flex-1 bg-muted p-3">
        {size && (
          <Sheet
            key={imageUrl(current)}
            src={imageUrl(current)}
            alt={`Page ${current} of ${name}`}
            size={size}
            zoom={ZOOMS[zoom] ?? 1}
            highlights={highlights.filter((highlight) => highlight.page === current)}
          />
        )}
      </ScrollRegion>
    </div>
  );
}

interface SheetProps {
  src: string;
  alt: string;
  size: PageSize;
  zoom: number;
  highlights: Highlight[];
}

function Sheet({ src, alt, size, zoom, highlights }: SheetProps): ReactNode {
  const [state, setState] = useState<'loading' | 'shown' | 'failed'>('loading');
  const first = useRef<HTMLDivElement>(null);
  const view = `${highlights[0]?.box} ${zoom}`;
  useEffect(() => {
    if (view) centreInScroller(first.current);
  }, [view]);

  if (state === 'failed')
    return <Failure error="The server could not draw this page." retry={() => setState('loading')} />;
  return (
    <div className="relative bg-card shadow" style={{ width: `${zoom * 100}%`, aspectRatio: size.width / size.height }}>
      {state === 'loading' && (
        <div className="absolute inset-0 flex">
          <Loading />
        </div>
      )}
      <img
        src={src}
        alt={alt}
        className="relative size-full"
        onLoad={() => setState('shown')}
        onError={() => setState('failed')}
      />
      {highlights.map(({ box: [left, top, right, bottom], tone, label = 'Highlighted place' }, index) => (
        <div
          key={`${left} ${top} ${right} ${bottom} ${label}`}
          ref={index === 0 ? first : undefined}
          role="img"
          aria-label={label}
          title={label}
          className={clsx(
            'absolute rounded-xs ring-2',
            tone === 'danger' ? 'bg-red-500/15 ring-red-600' : 'bg-amber-300/25 ring-amber-500',
          )}
          style={{
            left: `${((left - MARGIN) / size.width) * 100}%`,
            top: `${((top - MARGIN) / size.height) * 100}%`,
            width: `${((right - left + 2 * MARGIN) / size.width) * 100}%`,
            height: `${((bottom - top + 2 * MARGIN) / size.height) * 100}%`,
          }}
        />
      ))}
    </div>
  );
}

/** `scrollIntoView` would also move the screen around the viewer. */
function centreInScroller(box: HTMLElement | null): void {
  const scroller = box?.closest('section');
  if (!box || !scroller) return;
  scroller.scrollTo({
    top: box.offsetTop - (scroller.clientHeight - box.offsetHeight) / 2,
    left: box.offsetLeft - Math.max(0, scroller.clientWidth - box.offsetWidth) / 2,
  });
}
