import { Check, Copy } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { AppError } from '@/lib/errors';
import { Button } from './button';
import { Field } from './field';
import { Input } from './input';

interface CopyFieldProps {
  label: string;
  text: string;
  help?: ReactNode;
  /** The button's accessible name, where a screen has several. */
  copyLabel?: string;
}

export function CopyField({ label, text, help, copyLabel }: CopyFieldProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string | null>(null);

  async function copy(): Promise<void> {
    input.current?.select();
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      throw new AppError(
        'FAILED',
        'The browser blocked the clipboard. The text is selected: copy it by hand.',
      );
    }
    setCopied(text);
  }

  return (
    <Field label={label} help={help}>
      <div className="flex gap-2">
        <Input
          ref={input}
          readOnly
          value={text}
          className="font-mono text-xs"
          onFocus={(event) => event.target.select()}
        />
        <Button aria-label={copyLabel} onAction={copy}>
          {copied === text ? <Check /> : <Copy />}
          {copied === text ? 'Copied' : 'Copy'}
        </Button>
      </div>
    </Field>
  );
}
