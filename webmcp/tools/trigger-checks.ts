import type { Query } from '@/graphql/api';
import { ToolChecks } from '@/graphql/operations/tools';

/** Where the active triggers listen, and how those that poll or subscribe are doing. */
export async function activeTriggers(query: Query, id: string, environment?: string) {
  const { triggers } = (await query(ToolChecks, { id, environment })).workflow;
  const urls = triggers.flatMap(({ url }) => url ?? []);
  const checks = triggers.flatMap(({ nodeName, health }) => {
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
  return { urls, checks };
}
