import { QueryClientProvider } from '@tanstack/react-query';
import { Tooltip } from 'radix-ui';
import { type ReactNode, StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Toaster } from 'sonner';
import { queryClient } from '../api/queries.ts';
import { Confirmations } from '../ui/confirm.tsx';
import { ignoreSecondClick } from '../ui/double-clicks.ts';
import '../styles.css';

const TOAST = {
  toast: 'flex w-full items-center gap-3 rounded-lg border bg-card px-4 py-3 font-sans text-sm shadow-lg',
  content: 'min-w-0 flex-1',
  description: 'text-muted-foreground',
  actionButton: 'shrink-0 rounded-md border border-input px-2 py-1 font-medium hover:bg-muted',
  cancelButton: 'shrink-0 rounded-md border border-input px-2 py-1 font-medium hover:bg-muted',
  error: 'text-danger',
};

/** Starts a page with what every screen expects around it. */
export function mount(page: ReactNode): void {
  const root = document.getElementById('root');
  if (!root) throw new Error('The page has no #root');
  addEventListener('click', ignoreSecondClick, { capture: true });
  createRoot(root).render(
    <StrictMode>
      <QueryClientProvider client={queryClient}>
        <Tooltip.Provider delayDuration={250}>
          {page}
          <Confirmations />
        </Tooltip.Provider>
        {/* Clear of the totals at the foot of the transactions. */}
        <Toaster
          position="bottom-center"
          offset={56}
          mobileOffset={{ bottom: 64 }}
          toastOptions={{ unstyled: true, classNames: TOAST }}
        />
      </QueryClientProvider>
    </StrictMode>,
  );
}
