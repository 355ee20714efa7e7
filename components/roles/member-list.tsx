import { ChevronDown, UserMinus } from 'lucide-react';
import type { ReactNode } from 'react';
import { askBeforeStop } from '@/components/dependents/ask-first';
import { useViewer } from '@/components/shell/viewer-context';
import { Avatar } from '@/components/ui/avatar';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Menu, MenuItem, MenuSeparator } from '@/components/ui/menu';
import { Time } from '@/components/ui/time';
import { toast } from '@/components/ui/toast';
import { mutate } from '@/graphql/client';
import { ChangeMemberRole, type MembersAndInvitations, RemoveMember } from '@/graphql/operations/members';
import type { ResultOf } from '@/graphql/tada';
import { grantableBy, type Role } from '@/lib/base/terms/permissions';
import { quote } from '@/lib/base/text';
import type { Intent } from '@/lib/browser/intent';
import { ROLE_WORDS } from './role-words';

type Member = ResultOf<typeof MembersAndInvitations>['members'][number];

export function MemberList({ members }: { members: Member[] }): ReactNode {
  const viewer = useViewer();
  const hasOneOwner = members.filter(({ role }) => role === 'owner').length === 1;
  const isFixed = ({ role }: Member) =>
    !grantableBy(viewer.role).includes(role) || (role === 'owner' && hasOneOwner);
  return (
    <ul aria-label="Members" className="divide-y">
      {members.map((member) => (
        <PersonRow
          key={member.id}
          name={member.name}
          detail={member.email}
          badge={member.id === viewer.id && <Badge>You</Badge>}
        >
          <span className="@max-md:hidden flex gap-1.5">
            {member.hasPasskey && <Badge>Passkey</Badge>}
            {member.hasAuthenticatorApp && <Badge>Authenticator app</Badge>}
          </span>
          <span className="@max-xl:hidden text-faint text-xs">
            Joined <Time value={member.joinedAt} />
          </span>
          {isFixed(member) ? (
            <span className="w-28 shrink-0 px-3 font-medium text-muted">{ROLE_WORDS[member.role].label}</span>
          ) : (
            <RoleMenu member={member} />
          )}
        </PersonRow>
      ))}
    </ul>
  );
}

function RoleMenu({ member: { id, name, email, role: current } }: { member: Member }): ReactNode {
  const viewer = useViewer();
  const isSelf = id === viewer.id;

  function change(role: Role, intent: Intent): Promise<unknown> {
    const words = isSelf
      ? {
          title: `Step down to ${role}?`,
          description: `Only someone else can give you the ${current} role back.`,
          submitLabel: 'Step down',
        }
      : { title: `Change the role of ${quote(name)} to ${role}?`, submitLabel: 'Change role' };
    async function carryOut(intent: Intent): Promise<void> {
      await mutate(ChangeMemberRole, { id, role }, intent);
      toast.success('Role changed');
    }
    const question = { ...words, always: isSelf, excluded: true, carryOut };
    return askBeforeStop({ change: 'CHANGE_ROLE', id, role }, question, intent);
  }

  const removal = {
    title: `Remove ${quote(name)}?`,
    description: 'They lose access at once. Their workflows stay.',
    submitLabel: 'Remove member',
    always: true,
    excluded: true,
    carryOut: (intent: Intent) => mutate(RemoveMember, { id }, intent),
  };

  const trigger = (
    <Button
      aria-label={`Role of ${email}: ${ROLE_WORDS[current].label}`}
      className="w-28 *:flex-1 *:justify-between"
    >
      {ROLE_WORDS[current].label} <ChevronDown className="text-faint" />
    </Button>
  );

  return (
    <Menu trigger={trigger}>
      {grantableBy(viewer.role).map((role) => (
        <MenuItem
          key={role}
          checked={role === current}
          onAction={(intent) => role === current || change(role, intent)}
        >
          {ROLE_WORDS[role].label}
        </MenuItem>
      ))}
      {!isSelf && (
        <>
          <MenuSeparator />
          <MenuItem
            danger
            onAction={(intent) => askBeforeStop({ change: 'REMOVE_MEMBER', id }, removal, intent)}
          >
            <UserMinus /> Remove…
          </MenuItem>
        </>
      )}
    </Menu>
  );
}

interface PersonRowProps {
  name: string;
  badge?: ReactNode;
  detail: ReactNode;
  children: ReactNode;
}

export function PersonRow({ name, badge, detail, children }: PersonRowProps): ReactNode {
  return (
    <li className="flex items-center gap-3 px-4 py-2.5">
      <Avatar name={name} />
      <div className="min-w-0 flex-1">
        <p className="flex items-center gap-2 font-medium">
          <span className="truncate">{name}</span>
          {badge}
        </p>
        <p className="truncate text-faint text-xs">{detail}</p>
      </div>
      {children}
    </li>
  );
}
