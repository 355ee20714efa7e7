import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { allowsUrl, hostsBeyond, isHostEntry } from '@/lib/connections/hosts';
import type { ConnectionRow } from '@/lib/connections/store';
import { fieldsOfKind } from '@/lib/connections/types';
import { environments } from '@/lib/db/schema/tenancy';
import type { WorkspaceDb } from '@/lib/db/workspace-db';
import { AppError } from '@/lib/errors';
import { plural, quote } from '@/lib/text';
import { environmentInput } from '../inputs';

/** Of variables, of named secrets and of connections, each. */
const MAX_PER_ENVIRONMENT = 500;
const MAX_VALUE_LENGTH = 16_000;

export const inEnvironment = z.object({ environment: environmentInput });

export const valueInput = z
  .string()
  .max(MAX_VALUE_LENGTH, `A value has at most ${plural(MAX_VALUE_LENGTH, 'character')}.`)
  .regex(/^[^\0\p{Cs}]*$/u, 'A value cannot hold a NUL or a broken character.');

export const hostsInput = z
  .array(
    z
      .string()
      .trim()
      .max(300)
      .refine(isHostEntry, {
        error: ({ input }) =>
          `${quote(String(input))} is not a host. Write it as api.example.com, *.example.com or http://erp.internal:8080.`,
      }),
  )
  .max(50);

/** Writes to a workspace's vault take turns, so that what one has checked still holds when it commits. */
export async function lockVault(db: WorkspaceDb): Promise<void> {
  await db.select(environments, { name: environments.name }).orderBy(environments.name).for('no key update');
}

export async function requireEnvironment(db: WorkspaceDb, name: string): Promise<void> {
  if ((await db.count(environments, eq(environments.name, name))) > 0) return;
  throw new AppError('NOT_FOUND', `This workspace has no environment named ${quote(name)}.`);
}

/** `others` are the records of that kind in the environment, without the one that is being saved. */
export function requireRoom(noun: string, name: string, others: readonly { name: string | null }[]): void {
  if (others.some((other) => other.name === name)) {
    throw new AppError('CONFLICT', `There is already a ${noun} named ${quote(name)}. Choose another name.`);
  }
  if (others.length >= MAX_PER_ENVIRONMENT) {
    throw new AppError(
      'CONFLICT',
      `An environment has at most ${plural(MAX_PER_ENVIRONMENT, noun)}. Delete one first.`,
    );
  }
}

export function found<Row>(noun: string, [row]: Row[]): Row {
  if (row) return row;
  throw new AppError('NOT_FOUND', `This workspace has no such ${noun}. It may have been deleted.`);
}

/** Where a connection would send a named secret, though the secret's own hosts do not allow it. */
export function placesBeyond(
  secretHosts: readonly string[],
  { type, hosts, settings }: Pick<ConnectionRow, 'type' | 'hosts' | 'settings'>,
): string[] {
  const endpoints = fieldsOfKind(type, 'endpoint').flatMap(([name]) =>
    settings[name] ? [new URL(settings[name])] : [],
  );
  return [
    ...hostsBeyond(secretHosts, hosts),
    ...endpoints.filter((url) => !allowsUrl(secretHosts, url)).map(({ origin }) => origin),
  ];
}
