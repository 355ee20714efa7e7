import Bowser from 'bowser';
import { Monitor } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { CARD_CLASS } from '@/components/ui/card';
import { Time } from '@/components/ui/time';
import { mutate } from '@/graphql/client';
import { type AccountSecurity, SignOutOtherDevices } from '@/graphql/operations/account';
import type { ResultOf } from '@/graphql/tada';

function nameOf(userAgent: string | null): string {
  if (!userAgent) return 'Unknown device';
  const { browser, os } = Bowser.parse(userAgent);
  return browser.name && os.name ? `${browser.name} on ${os.name}` : userAgent;
}

export function DeviceList({
  devices,
}: Pick<ResultOf<typeof AccountSecurity>['account'], 'devices'>): ReactNode {
  return (
    <>
      <ul aria-label="Devices" className={`divide-y ${CARD_CLASS}`}>
        {devices.map(({ id, isCurrent, userAgent, address, signedInAt }) => (
          <li key={id} className="flex items-center gap-3 px-4 py-2.5">
            <Monitor aria-hidden className="size-4 text-muted" />
            <div className="min-w-0 flex-1">
              <p className="truncate font-medium">{nameOf(userAgent)}</p>
              <p className="truncate text-faint text-xs">
                Signed in <Time value={signedInAt} />
                {address && ` from ${address}`}
              </p>
            </div>
            {isCurrent ? (
              <Badge tone="accent">This device</Badge>
            ) : (
              <Button
                size="sm"
                aria-label={`Sign out ${nameOf(userAgent)}`}
                onAction={(intent) => mutate(SignOutOtherDevices, { id }, intent)}
              >
                Sign out
              </Button>
            )}
          </li>
        ))}
      </ul>
      {devices.length > 1 && (
        <Button className="self-start" onAction={(intent) => mutate(SignOutOtherDevices, {}, intent)}>
          Sign out all other devices
        </Button>
      )}
    </>
  );
}
