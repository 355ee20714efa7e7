import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button, type ButtonLook } from '@/components/ui/button';

interface AddButtonProps extends ButtonLook {
  label: string;
  dialog(close: () => void): ReactNode;
}

export function AddButton({ label, dialog, ...look }: AddButtonProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button {...look} onClick={() => setOpen(true)}>
        <Plus /> {label}
      </Button>
      {isOpen && dialog(() => setOpen(false))}
    </>
  );
}
