import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { apiQuery } from '../api/queries.ts';
import { Loaded } from '../ui/states.tsx';
import { assetKeyOf, type PreviewedFile } from './file-address.ts';

export default function OfficeFrame({ file }: { file: PreviewedFile }): ReactNode {
  const embed = useQuery({
    ...apiQuery('/api/assets/{key}', { params: { key: assetKeyOf(file.url) ?? '' }, query: { embed: 'office' } }),
    // The address soon expires, and a new one would reload the frame.
    gcTime: 0,
    refetchOnWindowFocus: false,
  });
  return (
    <Loaded query={embed}>{({ embed_url }) => <iframe src={embed_url} title={file.name} className="flex-1" />}</Loaded>
  );
}
