import { AppError } from '../errors';

/** From most to least power. */
export const ROLES = ['owner', 'admin', 'editor', 'operator', 'viewer'] as const;
export type Role = (typeof ROLES)[number];

/** Each permission, with the weakest role that has it. */
export const PERMISSIONS = {
  'workspace:read': { from: 'viewer', action: 'see this workspace' },
  'workflow:read': { from: 'viewer', action: 'see workflows' },
  'run:read': { from: 'viewer', action: 'see runs' },
  'member:leave': { from: 'viewer', action: 'leave this workspace' },
  'assistant:use': { from: 'viewer', action: 'use the assistant' },
  'app:use': { from: 'viewer', action: 'use apps' },
  /** Each approval also names who may decide it. */
  'approval:decide': { from: 'viewer', action: 'decide approvals' },
  'run:start': { from: 'operator', action: 'run workflows' },
  'run:control': { from: 'operator', action: 'pause, resume or cancel runs' },
  'tool:call': { from: 'operator', action: 'call workflows as MCP tools' },
  'workflow:edit': { from: 'editor', action: 'edit workflows' },
  'approver:choose': { from: 'editor', action: 'choose approvers' },
  'workflow:activate': { from: 'editor', action: 'activate or deactivate workflows' },
  'activation:approve': { from: 'editor', action: "approve other people's activations" },
  'workflow:share': { from: 'editor', action: 'manage embed links' },
  'app:govern': { from: 'editor', action: 'open or close apps to agents' },
  'api_key:manage': { from: 'editor', action: 'manage API keys' },
  'connection:use': { from: 'editor', action: 'see variables and choose connections' },
  'vault:manage': { from: 'admin', action: 'manage secrets, variables and connections' },
  'project:manage': { from: 'editor', action: 'create, rename and delete projects' },
  'environment:manage': { from: 'admin', action: 'manage environments' },
  'assistant:manage': { from: 'admin', action: "choose the assistant's model" },
  'workspace:manage': { from: 'admin', action: 'manage workspaces' },
  'member:manage': { from: 'admin', action: 'manage members' },
  'audit:read': { from: 'admin', action: 'read the audit log' },
  'billing:read': { from: 'admin', action: 'see usage and billing' },
  'workspace:delete': { from: 'owner', action: 'delete this workspace' },
} as const satisfies Record<string, { from: Role; action: string }>;

export type Permission = keyof typeof PERMISSIONS;

export function isAtLeast(role: Role, weakest: Role): boolean {
  return ROLES.indexOf(role) <= ROLES.indexOf(weakest);
}

export function can(role: Role, permission: Permission): boolean {
  return isAtLeast(role, PERMISSIONS[permission].from);
}

/** The roles that this one may give and take: none above itself. */
export function grantableBy(role: Role): Role[] {
  return can(role, 'member:manage') ? ROLES.filter((other) => isAtLeast(role, other)) : [];
}

export function requirePermission(role: Role, permission: Permission): void {
  if (can(role, permission)) return;
  const { from, action } = PERMISSIONS[permission];
  throw new AppError('FORBIDDEN', `The ${role} role cannot ${action}. Ask an admin for the ${from} role.`);
}
