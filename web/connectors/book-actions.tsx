import { CodeXml } from 'lucide-react';
import type { ReactNode } from 'react';
import { useBook } from '../book/book-context.ts';
import { DialogButton } from '../ui/dialog.tsx';
import { EmbedDialog } from './embed-dialog.tsx';
import { SalesforceSync } from './salesforce-sync.tsx';

export default function BookActions(): ReactNode {
  return (
    <>
      <SalesforceSync />
      {useBook().canEdit && (
        <DialogButton icon={CodeXml} dialog={(close) => <EmbedDialog onClose={close} />}>
          <span className="max-xl:sr-only">Embed</span>
        </DialogButton>
      )}
    </>
  );
}
