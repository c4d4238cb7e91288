import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { request } from '../api/client.ts';
import { formatBytes } from '../ui/format.ts';

export interface PreviewedFile {
  url: string;
  name: string;
  mime_type: string;
  size: number;
  office_preview?: boolean;
}

const MAX_PREVIEW_BYTES = 40 * 1024 * 1024;

/** Null unless the address is one of this server's assets. */
export function assetKeyOf(url: string): string | null {
  const address = URL.parse(url, location.origin);
  if (address?.origin !== location.origin) return null;
  return /^\/api\/assets\/([\w.-]+)$/.exec(address.pathname)?.[1] ?? null;
}

export function withQuery(url: string, query: string): string {
  return `${url}${url.includes('?') ? '&' : '?'}${query}`;
}

export function useFileBytes({ url, size }: Pick<PreviewedFile, 'url' | 'size'>): UseQueryResult<ArrayBuffer> {
  return useQuery({
    queryKey: ['file', url, size],
    async queryFn({ signal }) {
      if (size > MAX_PREVIEW_BYTES)
        throw new Error(`A file over ${formatBytes(MAX_PREVIEW_BYTES)} has no preview. Download it.`);
      return (await request(withQuery(url, 'via=server'), { signal })).arrayBuffer();
    },
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
}

export function linesOf(text: string): string[][] {
  return text.split(/\r\n|\r|\n/).map((line) => [line]);
}
