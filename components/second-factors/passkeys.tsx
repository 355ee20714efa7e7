import { Fingerprint, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Alert } from '@/components/ui/alert';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { CARD_CLASS } from '@/components/ui/card';
import { DialogButton } from '@/components/ui/dialog';
import { TextField } from '@/components/ui/input';
import { Time } from '@/components/ui/time';
import { toast } from '@/components/ui/toast';
import { queryClient } from '@/graphql/client';
import type { SecondFactors } from '@/graphql/operations/second-factors';
import type { ResultOf } from '@/graphql/tada';
import type { Intent } from '@/lib/browser/intent';
import { addPasskey, removePasskey } from '@/lib/browser/second-factors';
import { obstacleHere } from '@/lib/browser/webauthn';
import { ProofDialog } from './proof-dialog';

export type Factors = ResultOf<typeof SecondFactors>;

export function Passkeys({ account, signInOptions }: Factors): ReactNode {
  const obstacle = obstacleHere(signInOptions.passkeyOrigin);

  async function remove(id: string, intent: Intent): Promise<void> {
    await removePasskey(id, intent).finally(() => queryClient.invalidateQueries());
    toast.success('Passkey removed. Delete it on your device too.');
  }

  return (
    <>
      {account.passkeys.length > 0 && (
        <ul aria-label="Your passkeys" className={`divide-y ${CARD_CLASS}`}>
          {account.passkeys.map(({ id, name, isSynced, createdAt }) => (
            <li key={id} className="flex items-center gap-3 px-4 py-2.5">
              <Fingerprint aria-hidden className="size-4 text-muted" />
              <div className="min-w-0 flex-1">
                <p className="truncate font-medium">{name}</p>
                <p className="truncate text-faint text-xs">
                  Added <Time value={createdAt} />
                </p>
              </div>
              {isSynced && <Badge>Synced</Badge>}
              <Button size="sm" aria-label={`Remove ${name}`} onAction={(intent) => remove(id, intent)}>
                Remove
              </Button>
            </li>
          ))}
        </ul>
      )}
      {obstacle ? (
        <Alert tone="info">{obstacle}</Alert>
      ) : (
        <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
          <DialogButton dialog={(close) => <AddPasskeyDialog account={account} onClose={close} />}>
            <Plus /> Add a passkey
          </DialogButton>
          {account.passkeys.length === 1 && (
            <p className="flex-1 basis-56 text-faint text-xs">
              Keep a second one. If you lose them all, only whoever runs this server can let you add another.
            </p>
          )}
        </div>
      )}
    </>
  );
}

export function AddPasskeyDialog({
  account,
  onClose,
}: Pick<Factors, 'account'> & { onClose(): void }): ReactNode {
  const [name, setName] = useState('');
  const isFirst = account.passkeys.length === 0;

  async function add(password: string | undefined, intent: Intent): Promise<void> {
    await addPasskey(name, password, intent);
    await queryClient.invalidateQueries();
    toast.success('Passkey added');
    onClose();
  }

  return (
    <ProofDialog
      title="Add a passkey"
      description={
        isFirst
          ? 'Do this while no program controls your browser. From then on, only a passkey can add or remove one.'
          : 'Your browser makes the new one first. Then you confirm it with one that you have.'
      }
      submitLabel="Continue"
      asksPassword={isFirst && account.hasPassword}
      onSubmit={add}
      onClose={onClose}
    >
      <TextField
        label="Name"
        placeholder="Work laptop"
        autoComplete="off"
        required
        autoFocus
        value={name}
        onValue={setName}
      />
    </ProofDialog>
  );
}
