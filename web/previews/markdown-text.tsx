import type { ReactNode } from 'react';
import { Streamdown } from 'streamdown';
import { ScrollRegion } from '../ui/layout.tsx';
import { assetKeyOf } from './file-address.ts';

/** A remote image's address could carry a borrower's data away, so only our own are loaded. */
function OwnImage({ src, alt }: { src?: unknown; alt?: unknown; node?: unknown }): ReactNode {
  const text = String(alt ?? '');
  return typeof src === 'string' && assetKeyOf(src) ? <img src={src} alt={text} /> : text;
}

export default function MarkdownText({ label, text }: { label: string; text: string }): ReactNode {
  return (
    <ScrollRegion label={label} className="p-4">
      <Streamdown mode="static" controls={false} components={{ img: OwnImage }}>
        {text}
      </Streamdown>
    </ScrollRegion>
  );
}
