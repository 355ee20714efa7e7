// What the server enforces about environments, and the browser foresees.
import { z } from 'zod';
import { AppError } from '../errors';
import { listSome, quote } from '../text';
import { DEFAULT_ENVIRONMENT } from './statuses';

export const MAX_ENVIRONMENTS = 10;
export const MAX_ENVIRONMENT_NAME_LENGTH = 32;

export interface Environment {
  name: string;
  requiresApproval: boolean;
  isProtected: boolean;
}

/** The name goes into webhook URLs as it is. */
export const environmentNameSchema = z
  .string()
  .trim()
  .max(MAX_ENVIRONMENT_NAME_LENGTH, `A name has at most ${MAX_ENVIRONMENT_NAME_LENGTH} characters.`)
  .regex(
    /^[a-z][a-z\d-]*$/,
    'Use lower-case letters, digits and hyphens, with a letter first, as in staging.',
  );

export function requireAmong(all: readonly Environment[], name: string): Environment {
  const environment = all.find((each) => each.name === name);
  if (environment) return environment;
  const names = listSome(all.map((each) => each.name));
  throw new AppError('NOT_FOUND', `No environment named ${quote(name)}. Environments: ${names}.`);
}

export function requireRoomFor(name: string, all: readonly Environment[]): void {
  if (all.some((each) => each.name === name))
    throw new AppError('CONFLICT', `There is already an environment named ${quote(name)}.`);
  if (all.length >= MAX_ENVIRONMENTS)
    throw new AppError(
      'CONFLICT',
      `A workspace has at most ${MAX_ENVIRONMENTS} environments. Remove one first.`,
    );
}

export interface Activation {
  environment: string;
  version: number;
}

export function versionIn(activations: readonly Activation[], environment: string): number | null {
  return activations.find((each) => each.environment === environment)?.version ?? null;
}

/** Ends a sentence. It is empty for production, so that a workspace with no other never reads the word. */
export function whereUnlessDefault(environment: string): string {
  return environment === DEFAULT_ENVIRONMENT ? '' : ` in ${environment}`;
}

const WAYS_TO_ASK = {
  activate: "Press Request activation on the workflow's page, or call requestActivation in the API.",
  deactivate: "Press Request deactivation on the workflow's page, or call requestDeactivation in the API.",
};

export function requireNoApproval(
  { name, requiresApproval }: Pick<Environment, 'name' | 'requiresApproval'>,
  change: keyof typeof WAYS_TO_ASK,
): void {
  if (!requiresApproval) return;
  throw new AppError(
    'FORBIDDEN',
    `A second person must approve changes to what is active in ${name}. ${WAYS_TO_ASK[change]}`,
  );
}

/** OUTDATED lost its meaning, because the active version changed or the workflow was archived. */
export const REQUEST_STATUSES = ['PENDING', 'APPROVED', 'DECLINED', 'WITHDRAWN', 'OUTDATED'] as const;
export type RequestStatus = (typeof REQUEST_STATUSES)[number];

interface RequestState {
  status: RequestStatus;
  isOwn: boolean;
}

function requirePending(status: RequestStatus): void {
  if (status === 'PENDING') return;
  throw new AppError(
    'CONFLICT',
    status === 'OUTDATED'
      ? 'The workflow or its active version has changed since this request was made. Ask for a new one.'
      : `This request has already been ${status.toLowerCase()}.`,
  );
}

export function requireSecondPerson({ status, isOwn }: RequestState): void {
  requirePending(status);
  if (isOwn) throw new AppError('FORBIDDEN', 'You made this request, so someone else must decide it.');
}

export function requireWithdrawable({ status, isOwn }: RequestState): void {
  requirePending(status);
  if (!isOwn) throw new AppError('FORBIDDEN', 'Only who made a request can withdraw it. Decline it instead.');
}

export const GAP_KINDS = [
  'CONNECTION',
  'SECRET',
  'VARIABLE',
  'WORKFLOW',
  'WEBHOOK_PATH',
  'APP',
  'TOOL',
] as const;

/** Something that a document needs, and an environment lacks. */
export interface Gap {
  kind: (typeof GAP_KINDS)[number];
  /** It never names a connection or a secret, since agents read it. */
  message: string;
  /** The name of that connection or secret, for a caller who may know it. */
  privateName?: string;
  /** Activation is refused. Other gaps show only when a run reaches them. */
  blocks: boolean;
}
