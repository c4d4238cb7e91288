import { DocxScrollViewer } from '@silurus/ooxml/docx';
import type { ReactNode } from 'react';
import { DrawnFile, type Viewer } from './drawn-file.tsx';
import type { PreviewedFile } from './file-address.ts';

function makeViewer(host: HTMLElement, onError: (error: Error) => void): Viewer {
  const background = 'var(--color-muted)';
  return new DocxScrollViewer(host, { enableHyperlinks: false, enableTextSelection: true, background, onError });
}

export default function WordPages({ file }: { file: PreviewedFile }): ReactNode {
  return <DrawnFile file={file} makeViewer={makeViewer} />;
}
