import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './button';

interface CsvButtonProps {
  fileName: string;
  load(): Promise<string>;
  children: ReactNode;
}

export function CsvButton({ fileName, load, children }: CsvButtonProps): ReactNode {
  async function download(): Promise<void> {
    const href = URL.createObjectURL(new Blob([await load()], { type: 'text/csv' }));
    Object.assign(document.createElement('a'), { href, download: fileName }).click();
    URL.revokeObjectURL(href);
  }
  return (
    <Button onAction={download}>
      <Download aria-hidden /> {children}
    </Button>
  );
}
