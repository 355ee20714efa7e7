import { and, eq } from 'drizzle-orm';
import { AppError } from '@/lib/base/errors';
import { can } from '@/lib/base/terms/permissions';
import { quote } from '@/lib/base/text';
import type { Database } from '@/lib/platform/db/client';
import { members } from '@/lib/platform/db/schema/tenancy';
import { embedLinks } from '@/lib/platform/db/schema/workflows';
import { scopeToWorkspace } from '@/lib/platform/db/workspace-db';
import type { WorkflowDocument } from '@/lib/workflow/document';
import { workingNodes } from '@/lib/workflow/notes';
import { byId } from '../inputs';
import { type Guard, ifAnyProtected } from '../passkeys/guard';
import { defineWrite } from '../service';
import { hashToken, newToken } from '../tokens';
import { lockUnarchived, requireDocument, requireWorkflow, workflowTarget } from './records';

/** A workflow has one link: a new one revokes the last. */
export const createEmbedLink = defineWrite({
  permission: 'workflow:share',
  input: byId,
  passkey: aboutLink('create'),
  async run({ db, actor, audit }, { id }) {
    const workflow = await lockUnarchived(db, id);
    const { token, tokenHash } = newToken();
    await db.delete(embedLinks, eq(embedLinks.workflowId, id));
    await db.insert(embedLinks, { workflowId: id, tokenHash, createdBy: actor.user.id });
    audit({ action: 'embed_link.create', target: workflowTarget(workflow) });
    return `/embed/${token}`;
  },
});

export const revokeEmbedLink = defineWrite({
  permission: 'workflow:share',
  input: byId,
  passkey: aboutLink('revoke'),
  async run({ db, audit, nothingChanged }, { id }) {
    const { rowCount } = await db.delete(embedLinks, eq(embedLinks.workflowId, id));
    const workflow = await requireWorkflow(db, id);
    if (rowCount === 0) nothingChanged();
    else audit({ action: 'embed_link.revoke', target: workflowTarget(workflow) });
    return workflow;
  },
});

/** The token is the permission. It shows the graph of the active version, else the newest, and no values. */
export async function getEmbeddedWorkflow(database: Database, token: string): Promise<WorkflowDocument> {
  const [link] = await database
    .select({ workspaceId: embedLinks.workspaceId, workflowId: embedLinks.workflowId, role: members.role })
    .from(embedLinks)
    .innerJoin(
      members,
      and(eq(members.workspaceId, embedLinks.workspaceId), eq(members.userId, embedLinks.createdBy)),
    )
    .where(eq(embedLinks.tokenHash, hashToken(token)));
  // An earlier release kept the links of those who left or were demoted.
  if (!link || !can(link.role, 'workflow:share'))
    throw new AppError('NOT_FOUND', 'This link has been revoked, or is incomplete.');
  const db = scopeToWorkspace(database, link.workspaceId);
  const workflow = await requireWorkflow(db, link.workflowId);
  const { formatVersion, name, nodes, connections } = await requireDocument(
    db,
    workflow,
    workflow.activeVersion ?? workflow.version,
  );
  return {
    formatVersion,
    name,
    description: '',
    nodes: workingNodes({ nodes }).map(({ id, name, type, typeVersion, position, disabled }) => {
      return { id, name, type, typeVersion, position, disabled, params: {} };
    }),
    connections,
  };
}

function aboutLink(verb: string): Guard<{ id: string }> {
  return ifAnyProtected(async ({ db }, { id }) => ({
    action: `${verb} the embed link of ${quote((await requireWorkflow(db, id)).name)}`,
  }));
}
