import type { ReactNode } from 'react';
import { Alert } from '@/components/ui/alert';

export function WrongKeyAlert(): ReactNode {
  return (
    <Alert title="This server lacks the key to some secrets">
      Nothing is lost. Start Flowgrid with the FLOWGRID_ENCRYPTION_KEY or the keys.json that it had before. If
      that key is gone, enter the secrets again.
    </Alert>
  );
}
