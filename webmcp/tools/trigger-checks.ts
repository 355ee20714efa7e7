import type { Query } from '@/graphql/api';
import { ToolChecks } from '@/graphql/operations/tools';

/** How the active triggers that poll or subscribe are doing. */
export async function checksOf(query: Query, id: string, environment?: string) {
  const { triggers } = (await query(ToolChecks, { id, environment })).workflow;
  return triggers.flatMap(({ nodeName, health }) => {
    if (!health) return [];
    const { lastCheckAt, nextCheckAt, failure } = health;
    return {
      node: nodeName,
      environment,
      lastCheckAt,
      nextCheckAt,
      error: failure?.message,
      failures: failure?.count,
    };
  });
}
