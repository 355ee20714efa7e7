import type { ReactNode } from 'react';
import { EXCLUDED } from '@/webmcp/gate/control-policy';
import { CopyField } from './copy-field';

/** A link that holds a token, on the one occasion when it can be shown. */
export function SecretLink({ label, path }: { label: string; path: string }): ReactNode {
  return <SecretText label={label} text={new URL(path, location.origin).href} />;
}

export function SecretText({ label, text }: { label: string; text: string }): ReactNode {
  return (
    <div {...EXCLUDED} className="rounded-lg border border-accent/25 bg-accent-soft/50 p-3">
      <CopyField label={label} text={text} help="Copy it now. It is not shown again." />
    </div>
  );
}
