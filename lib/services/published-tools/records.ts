// The tools that active versions offer to MCP clients.
import { eq, getTableColumns, like } from 'drizzle-orm';
import { catalogue } from '@/lib/catalogue/catalogue';
import { current, toolRoot } from '@/lib/engine/triggers/rows';
import type { ByTool } from '@/lib/node-kit/define-trigger';
import { type TriggerRow, triggers } from '@/lib/platform/db/schema/triggers';
import type { WorkspaceDb } from '@/lib/platform/db/workspace-db';

export type PublishedTool = ByTool & Pick<TriggerRow, 'workflowId' | 'version' | 'nodeId'>;

/** In order of name. With a `name`, only that one. */
export async function selectTools(
  db: WorkspaceDb,
  environment: string,
  name?: string,
): Promise<PublishedTool[]> {
  const which =
    name === undefined ? like(triggers.pathRoot, toolRoot('%')) : eq(triggers.pathRoot, toolRoot(name));
  const rows = await db
    .select(triggers, getTableColumns(triggers), eq(triggers.environment, environment), which)
    .orderBy(triggers.pathRoot);
  return rows.flatMap((row) => {
    const { starts, workflowId, version, nodeId } = current(catalogue, row);
    return starts?.by === 'tool' ? { ...starts, workflowId, version, nodeId } : [];
  });
}
