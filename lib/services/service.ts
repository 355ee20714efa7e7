import type { z } from 'zod';
import { type Database, type Transaction, transaction } from '@/lib/db/client';
import { scopeToWorkspace, type WorkspaceDb } from '@/lib/db/workspace-db';
import type { Engine } from '@/lib/engine/engine';
import { parseInput } from '@/lib/parse';
import { type Permission, type Role, requirePermission } from '@/lib/permissions';
import type { Channel } from '@/lib/statuses';

/** A member of one workspace, as of this request. */
export interface Actor {
  user: { id: string; name: string; email: string };
  organization: { id: string; name: string };
  workspace: { id: string; name: string };
  role: Role;
  /** An owner of the organization's primary workspace, whatever their role in this one. */
  ownsOrganization: boolean;
  channel: Channel;
}

/** What a request brings to a service. */
export interface Caller {
  db: Database;
  engine: Engine;
  /** Throws UNAUTHENTICATED or FORBIDDEN. */
  actor(): Promise<Actor>;
}

export interface ReadScope {
  actor: Actor;
  db: WorkspaceDb;
  engine: Engine;
}

export interface WriteScope extends ReadScope {
  /** For what lies outside any workspace: the engine's queue, and workspaces themselves. */
  tx: Transaction;
  afterCommit(work: () => Promise<void>): void;
}

interface Declaration<Scope, Input extends z.ZodType, Result> {
  permission: Permission;
  input: Input;
  run(scope: Scope, input: z.output<Input>): Promise<Result>;
}

/** The input is unknown because the service parses it, whoever calls. */
export type Service<Result> = (caller: Caller, input: unknown) => Promise<Result>;

export function defineRead<Input extends z.ZodType, Result>(
  service: Declaration<ReadScope, Input, Result>,
): Service<Result> {
  return async (caller, input) => {
    const actor = await authorize(caller, service.permission);
    const db = scopeToWorkspace(caller.db, actor.workspace.id);
    return service.run({ actor, db, engine: caller.engine }, parseInput(service.input, input));
  };
}

/** Runs in one transaction. */
export function defineWrite<Input extends z.ZodType, Result>(
  service: Declaration<WriteScope, Input, Result>,
): Service<Result> {
  return async (caller, rawInput) => {
    const actor = await authorize(caller, service.permission);
    const input = parseInput(service.input, rawInput);
    const followUps: (() => Promise<void>)[] = [];
    const result = await transaction(caller.db, (tx) => {
      const db = scopeToWorkspace(tx, actor.workspace.id);
      return service.run(
        { actor, db, tx, engine: caller.engine, afterCommit: (work) => followUps.push(work) },
        input,
      );
    });
    for (const work of followUps) await work();
    return result;
  };
}

async function authorize(caller: Caller, permission: Permission): Promise<Actor> {
  const actor = await caller.actor();
  requirePermission(actor.role, permission);
  return actor;
}
