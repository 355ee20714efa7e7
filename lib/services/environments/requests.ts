// A second person's approval of a change to what is active in an environment.

import { eq, ne } from 'drizzle-orm';
import { z } from 'zod';
import { AppError } from '@/lib/base/errors';
import { newId } from '@/lib/base/ids';
import { requireSecondPerson, requireWithdrawable, versionIn } from '@/lib/base/terms/environments';
import { quote } from '@/lib/base/text';
import { activationRequests } from '@/lib/platform/db/schema/activation-requests';
import { requireDeactivatable, requireUnchanged } from '@/lib/workflow/rules';
import { keyset, TIME_AND_ID } from '../cursors';
import { byId, commentInput, environmentInput, shortText } from '../inputs';
import { type Guard, ifProtected } from '../passkeys/guard';
import { aboutWorkflow, factOf } from '../passkeys/stakes';
import { defineRead, defineWrite, type WriteScope } from '../service';
import {
  freeze,
  requireActivatable,
  switchOff,
  switchTo,
  versionToPromote,
} from '../workflows/active-version';
import { activeVersionIn, lockUnarchived, lockWorkflow, type WorkflowRecord } from '../workflows/records';
import { holdEnvironment } from './records';
import {
  aboutRequest,
  closeRequest,
  pendingRequests,
  type RequestRecord,
  requireRequest,
  selectRequests,
} from './request-records';

const newest = keyset<RequestRecord>('activation requests', {
  columns: [activationRequests.requestedAt, activationRequests.id],
  shape: TIME_AND_ID,
  positionOf: ({ requestedAt, id }) => [requestedAt, id],
});

export const listActivationRequests = defineRead({
  permission: 'workflow:read',
  input: z.object({ pending: z.boolean().nullish(), workflowId: shortText.nullish(), ...newest.input }),
  async run(scope, { pending, workflowId, after, ...page }) {
    const rows = await selectRequests(
      scope,
      pending == null ? undefined : (pending ? eq : ne)(activationRequests.status, 'PENDING'),
      workflowId == null ? undefined : eq(activationRequests.workflowId, workflowId),
      newest.beyond(after),
    )
      .orderBy(...newest.order)
      .limit(page.limit + 1)
      .offset(page.offset);
    return newest.toPage(rows, page);
  },
});

export const getActivationRequest = defineRead({
  permission: 'workflow:read',
  input: byId,
  run: (scope, { id }) => requireRequest(scope, id),
});

const asking = byId.extend({
  environment: environmentInput,
  expectedActiveVersion: z.int().nullish(),
  note: commentInput,
});

export const requestActivation = defineWrite({
  permission: 'workflow:activate',
  input: asking.extend({
    version: z.int32().nullish(),
    from: shortText.nullish(),
    expectedRevision: z.int().nullish(),
  }),
  passkey: aboutWorkflow(({ version, from, environment }, workflow) => {
    const wanted = from == null ? (version ?? workflow.version) : versionIn(workflow.activations, from);
    return { verb: `ask to activate version ${wanted} of`, environment };
  }),
  async run(scope, { from, expectedRevision, ...input }) {
    const { db } = scope;
    const { id, environment, note } = input;
    const { workflow, replaces } = await beginRequest(scope, input);
    requireUnchanged(workflow.name, workflow.revision, expectedRevision);
    const version =
      from == null
        ? (input.version ?? workflow.version)
        : await versionToPromote(db, workflow, { from, to: environment, expectedVersion: input.version });
    if (version === replaces)
      throw new AppError('CONFLICT', `Version ${version} is already active in ${environment}.`);
    await requireActivatable(scope, workflow, environment, version);
    // What the second person reads must be what runs.
    await freeze(db, id, version);
    return insertRequest(scope, { workflowId: id, environment, version, replaces, promotedFrom: from, note });
  },
});

export const requestDeactivation = defineWrite({
  permission: 'workflow:activate',
  input: asking,
  passkey: aboutWorkflow(({ environment }) => ({ verb: 'ask to deactivate', environment })),
  async run(scope, input) {
    const { id, environment, note } = input;
    const { workflow, replaces } = await beginRequest(scope, input);
    requireDeactivatable(replaces, workflow.name, environment);
    return insertRequest(scope, { workflowId: id, environment, replaces, note });
  },
});

export const approveActivationRequest = defineWrite({
  permission: 'activation:approve',
  input: byId.extend({ comment: commentInput }),
  passkey: aboutClosing('approve'),
  async run(scope, { id, comment }) {
    const { workflow, request } = await lockRequest(scope, id);
    const { environment, version, promotedFrom } = request;
    requireSecondPerson(request);
    await closeRequest(scope, request, 'APPROVED', comment);
    const details = { requestId: id, ...(promotedFrom && { from: promotedFrom }) };
    if (version === null) await switchOff(scope, workflow, environment, details);
    else await switchTo(scope, workflow, environment, version, details);
    return requireRequest(scope, id);
  },
});

export const declineActivationRequest = defineWrite({
  permission: 'activation:approve',
  input: byId.extend({ comment: commentInput }),
  passkey: aboutClosing('decline'),
  async run(scope, { id, comment }) {
    const { request } = await lockRequest(scope, id);
    requireSecondPerson(request);
    await closeRequest(scope, request, 'DECLINED', comment);
    return requireRequest(scope, id);
  },
});

export const withdrawActivationRequest = defineWrite({
  permission: 'workflow:activate',
  input: byId,
  passkey: aboutClosing('withdraw'),
  async run(scope, { id }) {
    const { request } = await lockRequest(scope, id);
    requireWithdrawable(request);
    await closeRequest(scope, request, 'WITHDRAWN');
    return requireRequest(scope, id);
  },
});

/** A request never changes, and is outdated by any change to what is active. So it needs no revision. */
function aboutClosing(verb: string): Guard<{ id: string }> {
  return ifProtected(async (scope, { id }) => {
    const { environment, version, workflowName, requestedByName } = await requireRequest(scope, id);
    const change = version === null ? 'deactivate' : `activate version ${version} of`;
    return {
      environments: [environment],
      action: `${verb} the request to ${change} ${quote(workflowName)} in ${environment}`,
      facts: factOf('Asked by', requestedByName),
    };
  });
}

async function beginRequest(
  scope: WriteScope,
  { id, environment, expectedActiveVersion }: z.output<typeof asking>,
): Promise<{ workflow: WorkflowRecord; replaces: number | null }> {
  const { db } = scope;
  const workflow = await lockUnarchived(db, id);
  await holdEnvironment(db, environment);
  const replaces = await activeVersionIn(db, id, environment);
  requireUnchanged(workflow.name, replaces ?? 0, expectedActiveVersion);
  if ((await pendingRequests(scope, id, environment)).length > 0) {
    throw new AppError(
      'CONFLICT',
      `A request for ${quote(workflow.name)} in ${environment} is already waiting. Withdraw or decline it on the Approvals page first.`,
    );
  }
  return { workflow, replaces };
}

async function insertRequest(
  scope: WriteScope,
  row: Omit<typeof activationRequests.$inferInsert, 'workspaceId' | 'status' | 'requestedThrough'>,
): Promise<RequestRecord> {
  const { db, actor, audit } = scope;
  const id = newId();
  const author = { requestedBy: actor.user.id, requestedThrough: actor.channel };
  await db.insert(activationRequests, { ...row, ...author, id, status: 'PENDING' });
  const request = await requireRequest(scope, id);
  audit({ action: 'activation_request.create', ...aboutRequest(request) });
  return request;
}

async function lockRequest(
  scope: WriteScope,
  id: string,
): Promise<{ workflow: WorkflowRecord; request: RequestRecord }> {
  const workflow = await lockWorkflow(scope.db, (await requireRequest(scope, id)).workflowId);
  const request = await requireRequest(scope, id);
  if (request.status === 'PENDING') await holdEnvironment(scope.db, request.environment);
  return { workflow, request };
}
