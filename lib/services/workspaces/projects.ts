import { eq, ne, sql } from 'drizzle-orm';
import { AppError } from '@/lib/base/errors';
import { newId } from '@/lib/base/ids';
import { quote } from '@/lib/base/text';
import { members, projects, workspaces } from '@/lib/platform/db/schema/tenancy';
import { workflows } from '@/lib/platform/db/schema/workflows';
import type { WorkspaceDb } from '@/lib/platform/db/workspace-db';
import { byId, named, nothing, shortText } from '../inputs';
import { defineRead, defineWrite, type ReadScope, type WriteScope } from '../service';
import { lockWorkflow, workflowTarget } from '../workflows/records';

export interface Project {
  id: string;
  name: string;
}

const columns = { id: projects.id, name: projects.name };

/** With no id, the workspace's first project. */
export async function requireProject(db: WorkspaceDb, id?: string | null): Promise<Project> {
  const [project] = await db
    .select(projects, columns, id == null ? undefined : eq(projects.id, id))
    .orderBy(projects.createdAt)
    .limit(1);
  if (!project)
    throw new AppError('NOT_FOUND', `No project with the id ${quote(id ?? '')} in this workspace.`);
  return project;
}

/** The tab's own, or else the one that the person opened last. A program's stays the first, whatever its key's maker opens. */
export async function currentProject({ db, actor }: Pick<ReadScope, 'db' | 'actor'>): Promise<Project> {
  if (actor.apiKey) return requireProject(db);
  const [shown] = actor.shownProjectId
    ? await db.select(projects, columns, eq(projects.id, actor.shownProjectId))
    : [];
  if (shown) return shown;
  const [member] = await db.select(members, { id: members.projectId }, eq(members.userId, actor.user.id));
  return requireProject(db, member?.id);
}

export const getCurrentProject = defineRead({
  permission: 'workspace:read',
  input: nothing,
  run: currentProject,
});

export const listProjects = defineRead({
  permission: 'workflow:read',
  input: nothing,
  run: async ({ db }): Promise<Project[]> =>
    db.select(projects, columns).orderBy(sql`lower(${projects.name})`),
});

export const openProject = defineWrite({
  permission: 'workspace:read',
  input: byId,
  passkey: 'never',
  async run({ db, actor, nothingChanged }, { id }) {
    const project = await requireProject(db, id);
    await db.update(members, { projectId: id }, eq(members.userId, actor.user.id));
    // It is where the person looks, and no change to the workspace.
    nothingChanged();
    return project;
  },
});

export const createProject = defineWrite({
  permission: 'project:manage',
  input: named,
  passkey: 'never',
  async run(scope, { name }): Promise<Project> {
    const project = { id: newId(), name };
    await requireFreeName(scope, project);
    await scope.db.insert(projects, project);
    scope.audit({ action: 'project.create', target: { type: 'project', ...project } });
    return project;
  },
});

export const renameProject = defineWrite({
  permission: 'project:manage',
  input: byId.extend(named.shape),
  passkey: 'never',
  async run(scope, project): Promise<Project> {
    const { name: from } = await requireProject(scope.db, project.id);
    await requireFreeName(scope, project);
    await scope.db.update(projects, { name: project.name }, eq(projects.id, project.id));
    scope.audit({ action: 'project.rename', target: { type: 'project', ...project }, details: { from } });
    return project;
  },
});

/** A project only groups workflows, so they outlive it, in another. That one is also why a project always remains. */
export const deleteProject = defineWrite({
  permission: 'project:manage',
  input: byId.extend({ moveTo: shortText }),
  passkey: 'never',
  async run(scope, { id, moveTo }) {
    const { db, audit } = scope;
    await lockProjects(scope);
    const [project, heir] = [await requireProject(db, id), await requireProject(db, moveTo)];
    if (id === moveTo)
      throw new AppError(
        'INVALID_INPUT',
        'Move its workflows to another project. The last one cannot be deleted.',
      );
    // Waits for a workflow that is being created in it.
    await db.select(projects, columns, eq(projects.id, id)).for('update');
    await db.update(workflows, { projectId: moveTo }, eq(workflows.projectId, id));
    await db.update(members, { projectId: moveTo }, eq(members.projectId, id));
    await db.delete(projects, eq(projects.id, id));
    audit({ action: 'project.delete', target: { type: 'project', ...project }, details: { to: heir.name } });
    return id;
  },
});

export const moveWorkflow = defineWrite({
  permission: 'workflow:edit',
  input: byId.extend({ projectId: shortText }),
  passkey: 'never',
  async run({ db, audit, nothingChanged }, { id, projectId }) {
    const workflow = await lockWorkflow(db, id);
    const [from, to] = [await requireProject(db, workflow.projectId), await requireProject(db, projectId)];
    await db.update(workflows, { projectId }, eq(workflows.id, id));
    if (from.id === to.id) nothingChanged();
    else
      audit({
        action: 'workflow.move',
        target: workflowTarget(workflow),
        details: { from: from.name, to: to.name },
      });
    return { ...workflow, projectId };
  },
});

/** Keeps two people from taking one name, or from deleting the last two projects, at once. */
async function lockProjects({ tx, actor }: WriteScope): Promise<void> {
  await tx.select().from(workspaces).where(eq(workspaces.id, actor.workspace.id)).for('no key update');
}

/** People pick projects by name. */
async function requireFreeName(scope: WriteScope, { id, name }: Project): Promise<void> {
  const { db } = scope;
  await lockProjects(scope);
  if ((await db.count(projects, ne(projects.id, id), sql`lower(${projects.name}) = lower(${name})`)) > 0)
    throw new AppError('CONFLICT', `There is a project named ${quote(name)} already. Choose another name.`);
}
