import { XlsxViewer } from '@silurus/ooxml/xlsx';
import type { ReactNode } from 'react';
import { DrawnFile, type Viewer } from './drawn-file.tsx';
import type { PreviewedFile } from './file-address.ts';
import { withFormulasShown } from './unsolved-formulas.ts';

function makeViewer(host: HTMLElement, onError: (error: Error) => void): Viewer {
  // At full size, a phone would show a sheet's labels and none of its figures.
  const cellScale = host.clientWidth < 480 ? 0.7 : 1;
  const viewer = new XlsxViewer(host, { enableHyperlinks: false, cellScale, onError });
  return { load: async (bytes) => viewer.load(withFormulasShown(bytes)), destroy: () => viewer.destroy() };
}

export default function WorkbookGrid({ file }: { file: PreviewedFile }): ReactNode {
  return <DrawnFile file={file} makeViewer={makeViewer} />;
}
