import { XlsxViewer } from '@silurus/ooxml/xlsx';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Failure, Loaded, Loading } from '../ui/states.tsx';
import { type PreviewedFile, useFileBytes } from './file-address.ts';

export default function WorkbookGrid({ file }: { file: Pick<PreviewedFile, 'url' | 'size'> }): ReactNode {
  return <Loaded query={useFileBytes(file)}>{(bytes) => <Sheets bytes={bytes} />}</Loaded>;
}

function Sheets({ bytes }: { bytes: ArrayBuffer }): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const [outcome, setOutcome] = useState<{ of: ArrayBuffer; error?: unknown }>();

  useEffect(() => {
    if (!host.current) return;
    let shown = true;
    const settle = (error?: unknown): void => {
      if (shown) setOutcome({ of: bytes, error });
    };
    const viewer = new XlsxViewer(host.current, { enableHyperlinks: false, onError: settle });
    // The viewer hands its buffer to a worker, which empties it.
    viewer.load(bytes.slice(0)).then(() => settle(), settle);
    return () => {
      shown = false;
      viewer.destroy();
    };
  }, [bytes]);

  const cover = outcome?.of !== bytes ? <Loading /> : Boolean(outcome.error) && <Failure error={outcome.error} />;
  return (
    <div className="relative isolate min-h-0 flex-1">
      <div ref={host} className="absolute inset-0 isolate bg-white text-black scheme-light" />
      {cover && <div className="absolute inset-0 flex bg-card">{cover}</div>}
    </div>
  );
}
