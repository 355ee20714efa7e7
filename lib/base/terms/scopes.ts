import { AppError } from '../errors';
import { PERMISSIONS, type Permission } from './permissions';

/** Public API. */
export const SCOPE_NAMES = [
  'workflows:read',
  'workflows:write',
  'workflows:activate',
  'runs:read',
  'runs:write',
  'mcp:consequential',
  'mcp:workflows',
] as const;
export type Scope = (typeof SCOPE_NAMES)[number];

export const CONSEQUENTIAL_SCOPE = 'mcp:consequential' satisfies Scope;

/** A client needs all of these to see or call a published workflow. */
export const PUBLISHED_TOOL_SCOPES: readonly Scope[] = ['runs:write', CONSEQUENTIAL_SCOPE, 'mcp:workflows'];

/**
 * What each scope opens to an API key. A permission that is missing here is closed to every key.
 * A scope that changes something also reads it, since a mutation answers with the record.
 */
export const SCOPES: Record<
  Scope,
  { permissions: readonly Permission[]; summary: string; warning?: string }
> = {
  'workflows:read': { permissions: ['workflow:read'], summary: 'Read workflows and their versions.' },
  'workflows:write': {
    permissions: ['workflow:read', 'workflow:edit'],
    summary: 'Read and create workflows, and save, restore and discard drafts.',
  },
  'workflows:activate': {
    permissions: ['workflow:read', 'workflow:activate'],
    summary: 'Read, activate, promote, roll back and deactivate workflows.',
  },
  'runs:read': { permissions: ['run:read'], summary: 'Read runs and their data.' },
  'runs:write': {
    permissions: ['run:read', 'run:start', 'run:control', 'app:use'],
    summary: 'Read, start, pause, retry and cancel runs, and use apps.',
  },
  // It opens nothing by itself: it stands in for the dialog that an agent in the browser would meet.
  'mcp:consequential': {
    permissions: [],
    summary: 'Let an MCP client activate, deactivate, run and cancel, as far as the other scopes allow.',
    warning:
      'Flowgrid will not ask you first. A model can be misled by text that it reads, such as run data.',
  },
  // A scope of its own, so that publishing a workflow opens nothing to a key that was given for other work.
  'mcp:workflows': {
    permissions: ['tool:call'],
    summary: 'Let an MCP client call workflows published as tools.',
    warning: 'That includes those published later. It also needs runs:write and mcp:consequential.',
  },
};

/** Those of the names that are scopes, once each and in the usual order. */
export function knownScopes(names: readonly string[]): Scope[] {
  return SCOPE_NAMES.filter((scope) => names.includes(scope));
}

/** Any one of these is enough. The first gives the least beside it. */
export function scopesOpening(permission: Permission): Scope[] {
  return SCOPE_NAMES.filter((scope) => SCOPES[scope].permissions.includes(permission));
}

export function requireScope(held: readonly Scope[], permission: Permission): void {
  const opening = scopesOpening(permission);
  if (opening.some((scope) => held.includes(scope))) return;
  if (opening.length === 0) throw closedToKeys();
  throw new AppError(
    'FORBIDDEN',
    `This API key cannot ${PERMISSIONS[permission].action}. Create one with the scope ${opening[0]}.`,
  );
}

export function closedToKeys(): AppError {
  return new AppError(
    'FORBIDDEN',
    'No API key can do this, whatever its scopes. Sign in to Flowgrid for it.',
  );
}
