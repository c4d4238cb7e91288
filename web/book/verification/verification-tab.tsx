import type { ReactNode } from 'react';

export default function VerificationTab(): ReactNode {
  return null;
}
