import { Check, Copy } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { AppError } from '@/lib/errors';
import { EXCLUDED } from '@/webmcp/gate/control-policy';
import { Button } from './button';
import { Field } from './field';
import { Input } from './input';

/** A link that holds a token, on the one occasion when it can be shown. */
export function SecretLink({ label, path }: { label: string; path: string }): ReactNode {
  return <SecretText label={label} text={new URL(path, location.origin).href} />;
}

export function SecretText({ label, text }: { label: string; text: string }): ReactNode {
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
    <div {...EXCLUDED} className="rounded-lg border border-accent/25 bg-accent-soft/50 p-3">
      <Field label={label} help="Copy it now. It is not shown again.">
        <div className="flex gap-2">
          <Input
            ref={input}
            readOnly
            value={text}
            className="font-mono text-xs"
            onFocus={(event) => event.target.select()}
          />
          <Button onAction={copy}>
            {copied === text ? <Check /> : <Copy />}
            {copied === text ? 'Copied' : 'Copy'}
          </Button>
        </div>
      </Field>
    </div>
  );
}
