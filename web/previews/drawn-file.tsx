import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Failure, Loaded, Loading } from '../ui/states.tsx';
import { type PreviewedFile, useFileBytes } from './file-address.ts';

export interface Viewer {
  load(bytes: ArrayBuffer): Promise<unknown>;
  destroy(): void;
}

/** It must keep its identity between renders, or the file is drawn again. */
type MakeViewer = (host: HTMLElement, onError: (error: Error) => void) => Viewer;

/** An Office file, drawn in the browser by a viewer that lives outside React. */
export function DrawnFile({ file, makeViewer }: { file: PreviewedFile; makeViewer: MakeViewer }): ReactNode {
  return <Loaded query={useFileBytes(file)}>{(bytes) => <Drawing bytes={bytes} makeViewer={makeViewer} />}</Loaded>;
}

function Drawing({ bytes, makeViewer }: { bytes: ArrayBuffer; makeViewer: MakeViewer }): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const [outcome, setOutcome] = useState<{ of: ArrayBuffer; error?: unknown }>();

  useEffect(() => {
    if (!host.current) return;
    let shown = true;
    const settle = (error?: unknown): void => {
      if (shown) setOutcome({ of: bytes, error });
    };
    const viewer = makeViewer(host.current, settle);
    // The viewer hands its buffer to a worker, which empties it.
    viewer.load(bytes.slice(0)).then(() => settle(), settle);
    return () => {
      shown = false;
      viewer.destroy();
    };
  }, [bytes, makeViewer]);

  const cover = outcome?.of !== bytes ? <Loading /> : Boolean(outcome.error) && <Failure error={outcome.error} />;
  return (
    <div className="relative isolate min-h-0 flex-1">
      <div ref={host} className="absolute inset-0 isolate bg-white text-black scheme-light" />
      {cover && <div className="absolute inset-0 flex bg-card">{cover}</div>}
    </div>
  );
}
