import type { z } from 'zod';
import { AppError } from '@/lib/base/errors';
import { isLongerThan } from '@/lib/base/json';
import { parseInput } from '@/lib/base/parse';
import { type Permission, type Role, requirePermission } from '@/lib/base/terms/permissions';
import type { Engine } from '@/lib/engine/engine';
import type { AppRunner } from '@/lib/features/apps/server/app-runner';
import type { Connector } from '@/lib/platform/connections/connector';
import { type Database, type Queryable, type Transaction, transaction } from '@/lib/platform/db/client';
import { scopeToWorkspace, type WorkspaceDb } from '@/lib/platform/db/workspace-db';
import { HEAVY_BYTES, rightOfWay } from '@/lib/platform/right-of-way';
import type { Keyring } from '@/lib/platform/vault/keyring';
import { type AuditEntry, type Author, recordAudit } from './audit/record';
import type { BrowserWrite } from './passkeys/assertion';
import { type Guard, needOf, type PasskeyNeed, passGuard, whileGuarded } from './passkeys/guard';

/** A member of one workspace, as of this request. */
export interface Actor extends Author {
  organization: { id: string; name: string; requiresSecondFactor: boolean };
  workspace: { id: string; name: string };
  role: Role;
  /** An owner of the organization's primary workspace, whatever their role in this one. */
  ownsOrganization: boolean;
  /** A passkey or a code has been given in their browser's session. */
  hasSecondFactor?: boolean;
  /** As their tab names it. It may be gone, or another workspace's. */
  shownProjectId?: string | null;
}

/** What every service may call on. */
export interface Facilities {
  engine: Engine;
  keyring: Keyring;
  connector: Connector;
  runApp: AppRunner;
}

/** What a request brings to a service. */
export interface Caller extends Facilities {
  db: Database;
  /** Throws UNAUTHENTICATED or FORBIDDEN. An API key passes only for named permissions that its scopes cover. */
  actor(...permissions: Permission[]): Promise<Actor>;
  /** What a passkey would vouch for. Without it, a person's write that needs one fails. */
  browserWrite?: BrowserWrite;
}

export interface ReadScope extends Facilities {
  actor: Actor;
  db: WorkspaceDb;
  /** For what spans workspaces, such as an organization's usage. The service must set its own bounds. */
  unscoped: Queryable;
}

export interface QueryScope extends ReadScope {
  /** For a part of the answer that is left out, in place of refusing the whole. */
  may(permission: Permission): Promise<boolean>;
}

export interface WriteScope extends ReadScope {
  /** For what lies outside any workspace: the engine's queue, and workspaces themselves. */
  tx: Transaction;
  afterCommit(work: () => Promise<void>): void;
  /** Goes to the audit log with the change, in its transaction. Every write calls this or `nothingChanged`. */
  audit(entry: AuditEntry): void;
  nothingChanged(): void;
}

interface Declaration<Scope, Input extends z.ZodType, Result> {
  permission: Permission;
  /** For a side effect that the role has anyway, but that an API key needs another scope for. */
  alsoNeeds?: Permission;
  input: Input;
  run(scope: Scope, input: z.output<Input>): Promise<Result>;
}

interface WriteDeclaration<Scope, Input extends z.ZodType, Result> extends Declaration<Scope, Input, Result> {
  /** When a signed-in browser needs the person's passkey for it, and what they are shown then. */
  passkey: Guard<z.output<Input>> | 'never';
}

/** The input is unknown because the service parses it, whoever calls. */
export type Service<Result> = (caller: Caller, input: unknown) => Promise<Result>;

/** All that a mutation may call. */
export type Write<Result> = Service<Result> & { passkey: PasskeyNeed };

export function defineRead<Input extends z.ZodType, Result>(
  service: Declaration<QueryScope, Input, Result>,
): Service<Result> {
  return async (caller, input) => {
    const actor = await authorize(caller, service);
    return service.run(
      { ...scopeOf(caller, actor, caller.db), may: (permission) => may(caller, permission) },
      parseInput(service.input, input),
    );
  };
}

/** Runs in one transaction, which fails unless the write accounts for itself in the audit log. */
export function defineWrite<Input extends z.ZodType, Result>(
  service: WriteDeclaration<WriteScope, Input, Result>,
): Write<Result> {
  const guard = service.passkey;
  return declaring(needOf(guard), async (caller: Caller, rawInput: unknown) => {
    const actor = await authorize(caller, service);
    const input = parseInput(service.input, rawInput);
    const followUps: (() => Promise<void>)[] = [];
    const write = async (tx: Transaction): Promise<Result> => {
      const entries: AuditEntry[] = [];
      let isUnchanged = false;
      const scope: WriteScope = {
        ...scopeOf(caller, actor, tx),
        tx,
        afterCommit: (work) => followUps.push(work),
        audit: (entry) => entries.push(entry),
        nothingChanged() {
          isUnchanged = true;
        },
      };
      const outcome = await whileGuarded({ guard, caller, scope, input }, () => service.run(scope, input));
      if (entries.length === 0 && !isUnchanged)
        throw new Error('A write must call audit(), or nothingChanged() if it changed nothing.');
      for (const entry of entries) await recordAudit(tx, actor.workspace.id, actor, entry);
      return outcome;
    };
    const result = await rightOfWay.inTurn(
      () => isLongerThan(input, HEAVY_BYTES),
      () => transaction(caller.db, write, input),
    );
    for (const work of followUps) await work();
    return result;
  });
}

/** For a write of several transactions, which `run` makes by calling other services. One passkey covers them all. */
export function defineSeries<Input extends z.ZodType, Result>(
  service: WriteDeclaration<Caller, Input, Result>,
): Write<Result> {
  const guard = service.passkey;
  return declaring(needOf(guard), async (caller: Caller, rawInput: unknown) => {
    const actor = await authorize(caller, service);
    const input = parseInput(service.input, rawInput);
    // In no transaction, whose receipt would let a later repeat pass without a passkey.
    await passGuard({ guard, caller, scope: scopeOf(caller, actor, caller.db), input });
    return service.run(caller, input);
  });
}

/** For a write to the person's own account, and for one that leaves the guard to a write that it calls. */
export function declaring<Work extends object>(
  passkey: PasskeyNeed,
  work: Work,
): Work & { passkey: PasskeyNeed } {
  return Object.assign(work, { passkey });
}

function scopeOf(
  { engine, keyring, connector, runApp }: Caller,
  actor: Actor,
  unscoped: Queryable,
): ReadScope {
  const db = scopeToWorkspace(unscoped, actor.workspace.id);
  return { actor, db, unscoped, engine, keyring, connector, runApp };
}

async function authorize(
  caller: Caller,
  { permission, alsoNeeds }: { permission: Permission; alsoNeeds?: Permission },
): Promise<Actor> {
  const needed = alsoNeeds ? [permission, alsoNeeds] : [permission];
  const actor = await caller.actor(...needed);
  for (const each of needed) requirePermission(actor.role, each);
  return actor;
}

async function may(caller: Caller, permission: Permission): Promise<boolean> {
  try {
    await authorize(caller, { permission });
    return true;
  } catch (error) {
    if (error instanceof AppError && error.code === 'FORBIDDEN') return false;
    throw error;
  }
}
