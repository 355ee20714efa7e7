// Finds text inside workflows: in the newest version of each, and in those that are active.
import type { SQL } from 'drizzle-orm';
import { groupBy } from '@/lib/base/lists';
import { activations, workflows } from '@/lib/platform/db/schema/workflows';
import { concealerOf, readVaultMask, type VaultMask } from '@/lib/platform/vault/vault-mask';
import type { NodeText } from '@/lib/workflow/node-texts';
import { Phrase } from '../phrase';
import { isAnyOf } from '../portions';
import type { ReadScope } from '../service';
import { type MaskedNode, maskedVersions, type VersionRef } from './masked-texts';

export interface WorkflowMatch {
  nodeId: string;
  nodeName: string;
  disabled: boolean;
  /** Null when the node's type matched. */
  param: string | null;
  excerpt: string;
  /** The newest of the versions that have it. */
  version: number;
  /** Those versions in words. Null when it is in all that were searched. */
  onlyIn: string | null;
}

interface Searched extends VersionRef {
  label: string;
}

interface Hit {
  version: Searched;
  node: MaskedNode;
  param: string | null;
  excerpt: string;
}

/** The matches of each workflow that has any, by its id. */
export async function findUses(
  scope: ReadScope,
  text: string,
  filters: (SQL | undefined)[],
): Promise<Map<string, WorkflowMatch[]>> {
  const vault = await readVaultMask(scope.unscoped, scope.keyring, scope.actor.workspace.id);
  const searched = await versionsToSearch(scope, filters);
  const phrase = new Phrase(text);
  const hits: Hit[] = [];
  const calls: { version: Searched; node: MaskedNode; id: NodeText }[] = [];
  function look(version: Searched, node: MaskedNode, { param, text }: NodeText): void {
    const excerpt = phrase.excerptOf(text);
    if (excerpt !== undefined) hits.push({ version, node, param, excerpt });
  }

  for await (const [version, nodes] of maskedVersions(scope.db, vault, [...searched.values()].flat())) {
    for (const node of nodes)
      for (const each of node.texts) {
        if (each.namesWorkflow) calls.push({ version, node, id: each });
        else look(version, node, each);
      }
  }
  const labels = await labelsOf(
    scope,
    vault,
    calls.map(({ id }) => id.text),
  );
  for (const { version, node, id } of calls)
    look(version, node, { ...id, text: labels.get(id.text) ?? id.text });

  const byWorkflow = groupBy(hits, ({ version }) => version.workflowId);
  return new Map([...byWorkflow].map(([id, own]) => [id, merge(own, searched.get(id)?.length ?? 0)]));
}

async function versionsToSearch(
  { db }: ReadScope,
  filters: (SQL | undefined)[],
): Promise<Map<string, Searched[]>> {
  const { id, version, revision } = workflows;
  const listed = await db.select(workflows, { id, version, revision }, ...filters);
  const { workflowId, environment } = activations;
  const active = groupBy(
    await db
      .select(activations, { workflowId, environment, number: activations.version })
      .orderBy(environment),
    (each) => each.workflowId,
  );
  return new Map(
    listed.map(({ id, version, revision }) => {
      const own = active.get(id) ?? [];
      const numbers = new Set([version, ...own.map(({ number }) => number)]);
      const searched = [...numbers].map((number) => {
        const where = own.flatMap((each) => (each.number === number ? each.environment : [])).join(', ');
        const label = `v${number} (${where ? `active in ${where}` : 'newest, not active'})`;
        return { workflowId: id, number, revision, label };
      });
      return [id, searched];
    }),
  );
}

/** A node has only the id of a workflow that it names, and people look for the name. */
async function labelsOf({ db }: ReadScope, vault: VaultMask, ids: string[]): Promise<Map<string, string>> {
  if (ids.length === 0) return new Map();
  const named = await db.select(
    workflows,
    { id: workflows.id, name: workflows.name },
    isAnyOf(workflows.id, [...new Set(ids)]),
  );
  const names = await concealerOf(vault)(named.map(({ name }) => name));
  return new Map(named.map(({ id }, index) => [id, `${names[index]} (${id})`]));
}

/** What several versions have alike is one match. */
function merge(hits: Hit[], versionCount: number): WorkflowMatch[] {
  const newestFirst = hits.toSorted((a, b) => b.version.number - a.version.number);
  const alike = groupBy(newestFirst, ({ node, param, excerpt }) =>
    [node.nodeName, node.disabled, param, excerpt].join('\n'),
  );
  return [...alike.values()].map((same) => {
    const { node, param, excerpt, version } = same[0] as Hit;
    const { nodeId, nodeName, disabled } = node;
    const onlyIn = same.length < versionCount ? same.map((hit) => hit.version.label).join(', ') : null;
    return { nodeId, nodeName, disabled, param, excerpt, version: version.number, onlyIn };
  });
}
