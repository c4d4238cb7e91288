import { FileUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { FileButton } from '../../ui/files.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { useBook } from '../book-context.ts';
import { useAddDocuments, useStoredBook } from '../stored-book.ts';

export function NoDocuments(): ReactNode {
  const add = useAddDocuments(useStoredBook().id);
  const action = useBook().canEdit && (
    <FileButton variant="primary" busy={add.isPending} onFiles={add.mutate}>
      Choose files
    </FileButton>
  );
  return (
    <EmptyState icon={FileUp} title="This Book has no documents" action={action}>
      Drop bank statements, tax returns, credit reports or an application here: PDFs, scans, bank exports or a ZIP.
    </EmptyState>
  );
}
