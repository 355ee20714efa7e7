import { Download, Plus, Smartphone } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { renderSVG } from 'uqr';
import { Button } from '@/components/ui/button';
import { CARD_CLASS } from '@/components/ui/card';
import { CopyField } from '@/components/ui/copy-field';
import { Dialog, DialogButton } from '@/components/ui/dialog';
import { download } from '@/components/ui/download';
import { FormDialog } from '@/components/ui/form-dialog';
import { toast } from '@/components/ui/toast';
import { queryClient } from '@/graphql/client';
import type { Intent } from '@/lib/browser/intent';
import {
  beginAuthenticatorApp,
  giveCode,
  type NewAuthenticatorApp,
  removeAuthenticatorApp,
  renewRecoveryCodes,
} from '@/lib/browser/second-factors';
import { CodeField } from './code-field';
import type { Factors } from './passkeys';
import { ProofDialog } from './proof-dialog';

type DialogProps = Pick<Factors, 'account'> & { onClose(): void };

export function AuthenticatorApp({ account }: Pick<Factors, 'account'>): ReactNode {
  if (!account.hasAuthenticatorApp) {
    return (
      <DialogButton
        className="self-start"
        dialog={(close) => <AddAppDialog account={account} onClose={close} />}
      >
        <Plus /> Add an authenticator app
      </DialogButton>
    );
  }
  return (
    <div className={`flex flex-wrap items-center gap-3 px-4 py-2.5 ${CARD_CLASS}`}>
      <Smartphone aria-hidden className="size-4 text-muted" />
      <p className="flex-1 basis-40 font-medium">Signing in with a password takes a code</p>
      <DialogButton size="sm" dialog={(close) => <RenewCodesDialog account={account} onClose={close} />}>
        New recovery codes
      </DialogButton>
      <DialogButton
        size="sm"
        aria-label="Remove the authenticator app"
        dialog={(close) => <RemoveAppDialog account={account} onClose={close} />}
      >
        Remove
      </DialogButton>
    </div>
  );
}

/** The recovery codes come before the first code, so that nobody has the app without having seen them. */
export function AddAppDialog({ account, onClose }: DialogProps): ReactNode {
  const [app, setApp] = useState<NewAuthenticatorApp>();
  const [hasSeenCodes, setSeenCodes] = useState(false);
  if (!app) {
    return (
      <ProofDialog
        title="Add an authenticator app"
        description="Signing in with a password will then take a code from the app too."
        submitLabel="Continue"
        asksPassword={account.hasPassword}
        onSubmit={async (password, intent) => setApp(await beginAuthenticatorApp(password, intent))}
        onClose={onClose}
      />
    );
  }
  if (hasSeenCodes) return <ScanDialog uri={app.totpURI} onClose={onClose} />;
  return <RecoveryCodesDialog codes={app.backupCodes} onSaved={() => setSeenCodes(true)} onClose={onClose} />;
}

function ScanDialog({ uri, onClose }: { uri: string; onClose(): void }): ReactNode {
  const [code, setCode] = useState('');

  async function finish(intent: Intent): Promise<void> {
    await giveCode(code, intent);
    await queryClient.invalidateQueries();
    toast.success('Authenticator app added');
    onClose();
  }

  return (
    <FormDialog
      excluded
      title="Scan this with the app"
      submitLabel="Turn on"
      onSubmit={finish}
      onClose={onClose}
    >
      <img
        alt="QR code of the setup key"
        src={`data:image/svg+xml,${encodeURIComponent(renderSVG(uri, { border: 3 }))}`}
        className="mx-auto size-44 rounded-lg border"
      />
      <CopyField label="Or enter this setup key" text={new URL(uri).searchParams.get('secret') ?? ''} />
      <CodeField
        help="The six digits that the app shows now."
        inputMode="numeric"
        value={code}
        onValue={setCode}
      />
    </FormDialog>
  );
}

function RenewCodesDialog({ account, onClose }: DialogProps): ReactNode {
  const [codes, setCodes] = useState<string[]>();
  if (codes) return <RecoveryCodesDialog codes={codes} onSaved={onClose} onClose={onClose} />;
  return (
    <ProofDialog
      title="Make new recovery codes?"
      description="Those that you have stop working."
      submitLabel="Make new codes"
      asksPassword={account.hasPassword}
      onSubmit={async (password, intent) => setCodes(await renewRecoveryCodes(password, intent))}
      onClose={onClose}
    />
  );
}

function RecoveryCodesDialog({
  codes,
  onSaved,
  onClose,
}: {
  codes: string[];
  onSaved(): void;
  onClose(): void;
}): ReactNode {
  return (
    <Dialog
      excluded
      title="Save your recovery codes"
      description="Each stands in once for a code from the app. They are not shown again."
      onClose={onClose}
    >
      <ul
        aria-label="Recovery codes"
        className="grid grid-cols-2 gap-y-1.5 rounded-lg border bg-surface p-3 text-center font-mono"
      >
        {codes.map((code) => (
          <li key={code}>{code}</li>
        ))}
      </ul>
      <div className="flex justify-end gap-2">
        <Button onAction={() => download('flowgrid-recovery-codes.txt', `${codes.join('\n')}\n`)}>
          <Download /> Download
        </Button>
        <Button variant="primary" onAction={onSaved}>
          I have saved them
        </Button>
      </div>
    </Dialog>
  );
}

function RemoveAppDialog({ account, onClose }: DialogProps): ReactNode {
  async function remove(password: string | undefined, intent: Intent): Promise<void> {
    await removeAuthenticatorApp(password, intent);
    await queryClient.invalidateQueries();
    toast.success('Authenticator app removed');
    onClose();
  }
  return (
    <ProofDialog
      danger
      title="Remove the authenticator app?"
      description="Its codes and your recovery codes stop working."
      submitLabel="Remove"
      asksPassword={account.hasPassword}
      onSubmit={remove}
      onClose={onClose}
    />
  );
}
