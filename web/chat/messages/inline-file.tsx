import type { ReactNode } from 'react';
import { FilePreview } from '../../previews/file-preview.tsx';
import { useChatScope } from '../chat-context.ts';

const PICTURE = /\.(png|jpe?g|gif|webp|svg)$/;

/** One of our own files in the flow of a reply. An asset's address ends with its extension. */
export function InlineFile({ url, alt }: { url: string; alt?: string }): ReactNode {
  const { show } = useChatScope();
  return (
    <div className="my-2 text-sm">
      {PICTURE.test(url) ? (
        <button type="button" className="block max-w-full cursor-zoom-in" onClick={() => show({ tab: 'files', url })}>
          <img src={url} alt={alt || 'An image from the agent'} className="max-h-[28rem] rounded-lg border bg-white" />
        </button>
      ) : (
        <FilePreview url={url} />
      )}
    </div>
  );
}
