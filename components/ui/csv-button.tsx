import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './button';
import { download } from './download';

interface CsvButtonProps {
  fileName: string;
  load(): Promise<string>;
  children: ReactNode;
}

export function CsvButton({ fileName, load, children }: CsvButtonProps): ReactNode {
  return (
    <Button onAction={async () => download(fileName, await load())}>
      <Download aria-hidden /> {children}
    </Button>
  );
}
