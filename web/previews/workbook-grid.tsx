import { XlsxViewer } from '@silurus/ooxml/xlsx';
import type { ReactNode } from 'react';
import { DrawnFile, type Viewer } from './drawn-file.tsx';
import type { PreviewedFile } from './file-address.ts';

function makeViewer(host: HTMLElement, onError: (error: Error) => void): Viewer {
  // At full size, a phone would show a sheet's labels and none of its figures.
  const cellScale = host.clientWidth < 480 ? 0.7 : 1;
  return new XlsxViewer(host, { enableHyperlinks: false, cellScale, onError });
}

export default function WorkbookGrid({ file }: { file: PreviewedFile }): ReactNode {
  return <DrawnFile file={file} makeViewer={makeViewer} />;
}
