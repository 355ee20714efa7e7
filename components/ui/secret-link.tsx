import { Check, Copy } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { AppError } from '@/lib/errors';
import { EXCLUDED } from '@/webmcp/gate/control-policy';
import { Button } from './button';
import { Field } from './field';
import { Input } from './input';

/** A link that holds a token, on the one occasion when it can be shown. */
export function SecretLink({ label, path }: { label: string; path: string }): ReactNode {
  const url = new URL(path, location.origin).href;
  const input = useRef<HTMLInputElement>(null);
  const [copiedUrl, setCopiedUrl] = useState<string | null>(null);

  async function copy(): Promise<void> {
    input.current?.select();
    try {
      await navigator.clipboard.writeText(url);
    } catch {
      throw new AppError(
        'FAILED',
        'The browser blocked the clipboard. The link is selected: copy it by hand.',
      );
    }
    setCopiedUrl(url);
  }

  return (
    <div {...EXCLUDED} className="rounded-lg border border-accent/25 bg-accent-soft/50 p-3">
      <Field label={label} help="Copy it now. It is not shown again.">
        <div className="flex gap-2">
          <Input
            ref={input}
            readOnly
            value={url}
            className="font-mono text-xs"
            onFocus={(event) => event.target.select()}
          />
          <Button onAction={copy}>
            {copiedUrl === url ? <Check /> : <Copy />}
            {copiedUrl === url ? 'Copied' : 'Copy'}
          </Button>
        </div>
      </Field>
    </div>
  );
}
