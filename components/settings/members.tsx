import type { ReactNode } from 'react';
import { useViewer } from '@/components/shell/viewer-context';
import { Avatar } from '@/components/ui/avatar';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { CARD_CLASS } from '@/components/ui/card';
import { Loaded } from '@/components/ui/loaded';
import { Time } from '@/components/ui/time';
import { mutate } from '@/graphql/client';
import { MembersAndInvitations, RevokeInvitation } from '@/graphql/operations/settings';
import { useGraphql } from '@/graphql/use-query';
import type { Role } from '@/lib/permissions';
import { InviteForm, ROLE_WORDS } from './invite-form';

export function Members(): ReactNode {
  const viewer = useViewer();
  const query = useGraphql(MembersAndInvitations, {});
  return (
    <Loaded query={query}>
      {({ members, invitations }) => (
        <>
          <InviteForm openIds={invitations.map(({ id }) => id)} />
          <ul aria-label="Members and invitations" className={`divide-y ${CARD_CLASS}`}>
            {members.map(({ id, name, email, role }) => (
              <Person key={id} name={name} detail={email} role={role}>
                {id === viewer.id && <Badge>You</Badge>}
              </Person>
            ))}
            {invitations.map(({ id, email, role, expiresAt }) => (
              <Person
                key={id}
                name={email}
                role={role}
                detail={
                  <>
                    Invited. The link expires <Time value={expiresAt} />.
                  </>
                }
              >
                <Button
                  size="sm"
                  aria-label={`Revoke the invitation for ${email}`}
                  onAction={(intent) => mutate(RevokeInvitation, { id }, intent)}
                >
                  Revoke
                </Button>
              </Person>
            ))}
          </ul>
        </>
      )}
    </Loaded>
  );
}

interface PersonProps {
  name: string;
  detail: ReactNode;
  role: Role;
  children: ReactNode;
}

function Person({ name, detail, role, children }: PersonProps): ReactNode {
  return (
    <li className="flex items-center gap-3 px-4 py-2.5">
      <Avatar name={name} />
      <div className="min-w-0 flex-1">
        <p className="truncate font-medium">{name}</p>
        <p className="truncate text-faint text-xs">{detail}</p>
      </div>
      {children}
      <span className="w-14 shrink-0 text-right text-muted">{ROLE_WORDS[role].label}</span>
    </li>
  );
}
