// What a search reads of workflows' versions. All of it is masked before anything is looked for, so neither an answer
// nor the time that it takes depends on a secret.
import { sql } from 'drizzle-orm';
import { LRUCache } from 'lru-cache';
import { MEGABYTE } from '@/lib/base/limits';
import { catalogue } from '@/lib/catalogue/catalogue';
import { versions } from '@/lib/platform/db/schema/workflows';
import type { WorkspaceDb } from '@/lib/platform/db/workspace-db';
import { concealerOf, type VaultMask } from '@/lib/platform/vault/vault-mask';
import { type NodeText, textsOf } from '@/lib/workflow/node-texts';
import { workingNodes } from '@/lib/workflow/notes';
import { bytesOf, inPortions } from '../portions';

const VERSIONS_PER_READ = 500;
const BYTES_PER_TEXT = 60;

export interface VersionRef {
  workflowId: string;
  number: number;
  /** The workflow's, which tells whether its draft has changed. */
  revision: number;
}

export interface MaskedNode {
  nodeId: string;
  nodeName: string;
  disabled: boolean;
  texts: NodeText[];
}

/** Masking takes most of a search's time. An entry holds for one revision and one state of the vault. */
const recent = new LRUCache<string, { vault: WeakRef<VaultMask>; nodes: MaskedNode[] }>({
  maxSize: 64 * MEGABYTE,
  sizeCalculation: ({ nodes }) =>
    nodes
      .flatMap(({ texts }) => texts)
      .reduce((sum, { text }) => sum + text.length + BYTES_PER_TEXT, BYTES_PER_TEXT),
  ttl: 15 * 60_000,
  ttlAutopurge: true,
});

const keyOf = ({ workflowId, number, revision }: VersionRef): string => `${workflowId} ${number} ${revision}`;

/** Gives each version that still exists, in no order. `refs` must come from this request's `db`. */
export async function* maskedVersions<Ref extends VersionRef>(
  db: WorkspaceDb,
  vault: VaultMask,
  refs: readonly Ref[],
): AsyncGenerator<[Ref, MaskedNode[]]> {
  const missing: Ref[] = [];
  for (const ref of refs) {
    const known = recent.get(keyOf(ref));
    if (known?.vault.deref() === vault) yield [ref, known.nodes];
    else missing.push(ref);
  }
  const place = { workflowId: versions.workflowId, number: versions.number };
  for (let first = 0; first < missing.length; first += VERSIONS_PER_READ) {
    const some = missing.slice(first, first + VERSIONS_PER_READ);
    const byPlace = new Map(some.map((ref) => [`${ref.workflowId} ${ref.number}`, ref]));
    const sizes = await db.select(versions, { ...place, bytes: bytesOf(versions.document) }, isAmong(some));
    for (const portion of inPortions(sizes)) {
      const rows = await db.select(versions, { ...place, document: versions.document }, isAmong(portion));
      const read = rows.map(({ workflowId, number, document }) => ({
        ref: byPlace.get(`${workflowId} ${number}`) as Ref,
        nodes: workingNodes(document).map((node) => ({
          nodeId: node.id,
          nodeName: node.name,
          disabled: node.disabled === true,
          texts: textsOf(catalogue, node),
        })),
      }));
      await mask(
        read.flatMap(({ nodes }) => nodes.flatMap(({ texts }) => texts)),
        vault,
      );
      for (const { ref, nodes } of read) {
        recent.set(keyOf(ref), { vault: new WeakRef(vault), nodes });
        yield [ref, nodes];
      }
    }
  }
}

function isAmong(places: readonly Omit<VersionRef, 'revision'>[]) {
  const ids = sql.param(places.map(({ workflowId }) => workflowId));
  const numbers = sql.param(places.map(({ number }) => number));
  return sql`(${versions.workflowId}, ${versions.number}) in (select * from unnest(${ids}::text[], ${numbers}::int[]))`;
}

async function mask(texts: NodeText[], vault: VaultMask): Promise<void> {
  const distinct = [...new Set(texts.map(({ text }) => text))];
  const masked = await concealerOf(vault)(distinct);
  const byText = new Map(distinct.map((text, index) => [text, masked[index] ?? '']));
  for (const each of texts) each.text = byText.get(each.text) ?? '';
}
