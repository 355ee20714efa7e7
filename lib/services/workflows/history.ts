// Going back in a workflow's history. Versions stay numbered 1 to `workflows.version`, with the draft last.

import { eq, inArray } from 'drizzle-orm';
import { z } from 'zod';
import { AppError } from '@/lib/base/errors';
import { sameJson } from '@/lib/base/json';
import { requireNoApproval } from '@/lib/base/terms/environments';
import { catalogue } from '@/lib/catalogue/catalogue';
import { versions, workflows } from '@/lib/platform/db/schema/workflows';
import type { WorkspaceDb } from '@/lib/platform/db/workspace-db';
import { summarizeChange } from '@/lib/workflow/compare';
import type { WorkflowDocument } from '@/lib/workflow/document';
import { requireUnchanged } from '@/lib/workflow/rules';
import { requireDiscardable, requireEarlier, requireRestorable } from '@/lib/workflow/version-rules';
import { holdEnvironment } from '../environments/records';
import { byId, environmentInput } from '../inputs';
import { aboutWorkflow } from '../passkeys/stakes';
import { defineRead, defineWrite } from '../service';
import { freeze, switchTo } from './active-version';
import {
  activeVersionIn,
  isVersion,
  lockUnarchived,
  requireDocument,
  requireWorkflow,
  type WorkflowRecord,
  workflowTarget,
} from './records';

export const summarizeVersion = defineRead({
  permission: 'workflow:read',
  input: byId.extend({ number: z.int32() }),
  async run({ db }, { id, number }) {
    const [first, second] = await db
      .select(
        versions,
        { number: versions.number, document: versions.document },
        eq(versions.workflowId, id),
        inArray(versions.number, [number - 1, number]),
      )
      .orderBy(versions.number);
    const version = second ?? first;
    if (version?.number !== number) throw new AppError('NOT_FOUND', `Version ${number} is gone.`);
    return summarizeChange(catalogue, (second && first?.document) ?? null, version.document);
  },
});

/** A draft that is in the way stays in the history, as a version of its own. */
export const restoreVersion = defineWrite({
  permission: 'workflow:edit',
  input: byId.extend({ version: z.int32(), expectedRevision: z.int() }),
  passkey: 'never',
  async run({ db, actor, audit }, { id, version, expectedRevision }) {
    const workflow = await lockUnchanged(db, id, expectedRevision);
    requireRestorable(workflow, version);
    const document = await requireDocument(db, workflow, version);
    const isReplaced = workflow.hasDraft && (await isUneditedCopy(db, workflow));
    if (isReplaced) await db.delete(versions, isVersion(id, workflow.version));
    else await freeze(db, id, workflow.version);
    const number = workflow.version + (isReplaced ? 0 : 1);
    const author = { savedBy: actor.user.id, channel: actor.channel };
    await db.insert(versions, { workflowId: id, number, document, restoredFrom: version, ...author });
    await makeNewest(db, workflow, number, document);
    audit({
      action: 'workflow.restore_version',
      target: workflowTarget({ id, name: document.name }),
      details: { version: number, restoredFrom: version },
    });
    return requireWorkflow(db, id);
  },
});

/** No run and no request can name a draft, so its number is free for the next one. */
export const discardDraft = defineWrite({
  permission: 'workflow:edit',
  input: byId.extend({ expectedRevision: z.int() }),
  passkey: 'never',
  async run({ db, audit }, { id, expectedRevision }) {
    const workflow = await lockUnchanged(db, id, expectedRevision);
    requireDiscardable(workflow);
    const { version } = workflow;
    const document = await requireDocument(db, workflow, version - 1);
    await db.delete(versions, isVersion(id, version));
    await makeNewest(db, workflow, version - 1, document);
    audit({
      action: 'workflow.discard_draft',
      target: workflowTarget({ id, name: document.name }),
      details: { version },
    });
    return requireWorkflow(db, id);
  },
});

export const rollBackWorkflow = defineWrite({
  permission: 'workflow:activate',
  input: byId.extend({ version: z.int32(), environment: environmentInput, expectedActiveVersion: z.int() }),
  passkey: aboutWorkflow(({ version, environment }) => ({
    verb: `go back to version ${version} of`,
    environment,
  })),
  async run(scope, { id, version, environment, expectedActiveVersion }) {
    const { db } = scope;
    const workflow = await lockUnarchived(db, id);
    requireNoApproval(await holdEnvironment(db, environment), 'activate');
    const active = await activeVersionIn(db, id, environment);
    const replaced = requireEarlier(workflow.name, version, active, environment);
    requireUnchanged(workflow.name, replaced, expectedActiveVersion);
    await switchTo(scope, workflow, environment, version, { replaced }, 'workflow.roll_back');
    return requireWorkflow(db, id);
  },
});

async function lockUnchanged(db: WorkspaceDb, id: string, revision: number): Promise<WorkflowRecord> {
  const workflow = await lockUnarchived(db, id);
  requireUnchanged(workflow.name, workflow.revision, revision);
  return workflow;
}

/** Whether the draft is a restored version and no more, so that the history holds it already. */
async function isUneditedCopy(db: WorkspaceDb, workflow: WorkflowRecord): Promise<boolean> {
  const { document, restoredFrom } = versions;
  const [draft] = await db.select(
    versions,
    { document, restoredFrom },
    isVersion(workflow.id, workflow.version),
  );
  if (!draft?.restoredFrom) return false;
  return sameJson(draft.document, await requireDocument(db, workflow, draft.restoredFrom));
}

/** The revision always rises, so that a builder that is open elsewhere cannot save over this unawares. */
async function makeNewest(
  db: WorkspaceDb,
  { id, revision }: WorkflowRecord,
  version: number,
  { name, description }: WorkflowDocument,
): Promise<void> {
  await db.update(
    workflows,
    { name, description, version, revision: revision + 1, updatedAt: new Date() },
    eq(workflows.id, id),
  );
}
