import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { AppError } from '@/lib/base/errors';
import { newId } from '@/lib/base/ids';
import type { Channel } from '@/lib/base/terms/statuses';
import { quote } from '@/lib/base/text';
import { versions, workflows } from '@/lib/platform/db/schema/workflows';
import type { WorkspaceDb } from '@/lib/platform/db/workspace-db';
import { documentSchema, type WorkflowDocument } from '@/lib/workflow/document';
import { byId, orDefault, shortText } from '../inputs';
import { defineWrite } from '../service';
import { currentProject, requireProject } from '../workspaces/projects';
import { isVersion, lockUnarchived, requireWorkflow, workflowTarget } from './records';

const content = { document: documentSchema, restorePoint: documentSchema.nullish() };

export const createWorkflow = defineWrite({
  permission: 'workflow:edit',
  input: z.object({ ...content, projectId: shortText.nullish() }),
  passkey: 'never',
  async run({ db, actor, audit }, { projectId, ...draft }) {
    const project = await (projectId == null ? currentProject({ db, actor }) : requireProject(db, projectId));
    const id = await insertWorkflow(db, project.id, {
      ...draft,
      savedBy: actor.user.id,
      channel: actor.channel,
    });
    audit({ action: 'workflow.create', target: workflowTarget({ id, name: draft.document.name }) });
    return requireWorkflow(db, id);
  },
});

export const saveWorkflow = defineWrite({
  permission: 'workflow:edit',
  input: byId.extend({ ...content, baseRevision: z.int(), draftOnly: orDefault(z.boolean(), false) }),
  passkey: 'never',
  async run({ db, actor, audit }, { id, document, restorePoint, baseRevision, draftOnly }) {
    const workflow = await lockUnarchived(db, id);
    if (workflow.revision !== baseRevision) {
      const message = `${quote(workflow.name)} was saved elsewhere since you opened it. Nothing was overwritten.`;
      throw new AppError('CONFLICT', message);
    }
    if (draftOnly && !workflow.hasDraft) {
      throw new AppError(
        'CONFLICT',
        `Version ${workflow.version} has been activated. Press Save to start a new draft.`,
      );
    }
    const number = workflow.hasDraft ? workflow.version : workflow.version + 1;
    const savedAt = new Date();
    const draft = {
      document,
      restorePoint: restorePoint ?? undefined,
      savedBy: actor.user.id,
      channel: actor.channel,
      savedAt,
    };
    if (workflow.hasDraft) await db.update(versions, draft, isVersion(id, number));
    else await db.insert(versions, { ...draft, workflowId: id, number });
    const { name, description } = document;
    await db.update(
      workflows,
      { name, description, version: number, revision: baseRevision + 1, updatedAt: savedAt },
      eq(workflows.id, id),
    );
    audit({
      action: 'workflow.save',
      target: workflowTarget({ id, name }),
      details: { version: number },
      foldRepeats: true,
    });
    return requireWorkflow(db, id);
  },
});

export async function insertWorkflow(
  db: WorkspaceDb,
  projectId: string,
  draft: {
    document: WorkflowDocument;
    restorePoint?: WorkflowDocument | null;
    savedBy: string;
    channel: Channel;
  },
): Promise<string> {
  const id = newId();
  const { name, description } = draft.document;
  await db.insert(workflows, { id, projectId, name, description, status: 'DRAFT', version: 1, revision: 1 });
  await db.insert(versions, { ...draft, workflowId: id, number: 1 });
  return id;
}
