// What a document needs of an environment, and does not find there.

import { and, eq, inArray } from 'drizzle-orm';
import { z } from 'zod';
import type { Gap } from '@/lib/base/terms/environments';
import { can } from '@/lib/base/terms/permissions';
import { listSome, quote } from '@/lib/base/text';
import { catalogue } from '@/lib/catalogue/catalogue';
import { CONNECTION_TYPES } from '@/lib/catalogue/connection-types';
import { findPathClashes } from '@/lib/engine/triggers/registry';
import { secrets } from '@/lib/platform/db/schema/vault';
import { activations, workflows } from '@/lib/platform/db/schema/workflows';
import { readVariables } from '@/lib/platform/vault/variables';
import { documentSchema, type WorkflowDocument, type WorkflowNode } from '@/lib/workflow/document';
import { calledWorkflows, groupUses, variableUses } from '@/lib/workflow/needs';
import { connectionUses } from '@/lib/workflow/nodes';
import { connectionRefusal, missingConnections } from '@/lib/workflow/rules';
import { findAppRefusals } from '../apps/publish';
import { type ConnectionRecord, describeConnectionsIn } from '../connections/read';
import { environmentInput, shortText } from '../inputs';
import { findToolRefusals } from '../published-tools/claim';
import { defineRead, type ReadScope } from '../service';
import { requireWorkflow } from '../workflows/records';
import { requireEnvironment } from './records';

interface Move {
  workflowId: string | null;
  document: WorkflowDocument;
  environment: string;
  from?: string | null;
}

const namesOf = (nodes: WorkflowNode[]) => listSome(nodes.map(({ name }) => quote(name)));

export const listGaps = defineRead({
  permission: 'workflow:activate',
  input: z.object({
    workflowId: shortText.nullable().default(null),
    document: documentSchema,
    environment: environmentInput,
    from: shortText.nullish(),
  }),
  async run(scope, move): Promise<Gap[]> {
    const { db, unscoped, actor } = scope;
    if (move.workflowId !== null) await requireWorkflow(db, move.workflowId);
    await requireEnvironment(db, move.environment);
    const clashes = await findPathClashes(catalogue, unscoped, { ...move, workspaceId: actor.workspace.id });
    return [
      ...clashes.map((message): Gap => ({ kind: 'WEBHOOK_PATH', message, blocks: true })),
      ...(await findAppRefusals(db, move)).map((message): Gap => ({ kind: 'APP', message, blocks: true })),
      ...(await findToolRefusals(db, move)).map((message): Gap => ({ kind: 'TOOL', message, blocks: true })),
      ...(await connectionGaps(scope, move)),
      ...(await variableGaps(scope, move)),
      ...(await workflowGaps(scope, move)),
    ];
  },
});

const UNUSABLE: Partial<Record<ConnectionRecord['status'], string>> = {
  NEEDS_SIGN_IN: 'has yet to be signed in to its service',
  WRONG_KEY: 'cannot be decrypted',
};

async function connectionGaps(scope: ReadScope, move: Move): Promise<Gap[]> {
  const { document, environment } = move;
  const uses = connectionUses(catalogue, document);
  if (uses.length === 0) return [];
  const present = await describeConnectionsIn(scope, environment);
  const known = { present, types: CONNECTION_TYPES };
  const missing = missingConnections(catalogue, known, document);
  const gaps = groupUses(uses).flatMap(({ name, nodes }): Gap[] => {
    const about = { kind: 'CONNECTION', privateName: name } as const;
    const lacking = missing.filter((each) => each.name === name);
    if (lacking.length > 0)
      return [{ ...about, message: connectionRefusal(known, lacking, environment), blocks: true }];
    const fault = UNUSABLE[present.find((each) => each.name === name)?.status ?? 'READY'];
    if (!fault) return [];
    return [
      { ...about, message: `The connection of ${namesOf(nodes)} ${fault} in ${environment}.`, blocks: false },
    ];
  });
  return [...gaps, ...(await secretGaps(scope, move, groupUses(missing)))];
}

/** Nodes reach a named secret only through a connection, so these are what the missing ones use at the source. */
async function secretGaps(
  scope: ReadScope,
  { environment, from }: Move,
  missing: ReturnType<typeof groupUses>,
): Promise<Gap[]> {
  if (!from || missing.length === 0) return [];
  const { db, actor } = scope;
  const originals = await describeConnectionsIn(scope, from);
  const stored = await db.select(
    secrets,
    { id: secrets.id, name: secrets.name, environment: secrets.environment },
    inArray(secrets.environment, [from, environment]),
  );
  const mayKnowNames = can(actor.role, 'vault:manage') && !actor.apiKey;
  return stored.flatMap(({ id, name }): Gap[] => {
    const users = originals.filter(({ sharedSecrets }) => Object.values(sharedSecrets).includes(id));
    const nodes = missing.flatMap((each) =>
      users.some((user) => user.name === each.name) ? each.nodes : [],
    );
    const isThere = stored.some((other) => other.environment === environment && other.name === name);
    if (name === null || nodes.length === 0 || isThere) return [];
    const message = `In ${from}, the connection of ${namesOf(nodes)} uses a secret that ${environment} lacks.`;
    return [{ kind: 'SECRET', message, privateName: mayKnowNames ? name : undefined, blocks: false }];
  });
}

async function variableGaps({ db }: ReadScope, { document, environment }: Move): Promise<Gap[]> {
  const present = await readVariables(db, environment);
  return groupUses(variableUses(catalogue, document))
    .filter(({ name }) => !Object.hasOwn(present, name))
    .map(({ name, nodes }) => ({
      kind: 'VARIABLE',
      message: `$vars.${name} is not set in ${environment}. It is read by ${namesOf(nodes)}.`,
      blocks: false,
    }));
}

async function workflowGaps({ db }: ReadScope, { workflowId, document, environment }: Move): Promise<Gap[]> {
  const calls = groupUses(calledWorkflows(catalogue, document)).filter(({ name }) => name !== workflowId);
  if (calls.length === 0) return [];
  const ids = calls.map(({ name }) => name.replaceAll('\0', ' '));
  const known = await db
    .select(
      workflows,
      { id: workflows.id, name: workflows.name, version: activations.version },
      inArray(workflows.id, ids),
    )
    .leftJoin(
      activations,
      and(eq(activations.workflowId, workflows.id), eq(activations.environment, environment)),
    );
  return calls.flatMap(({ name: id, nodes }): Gap[] => {
    const called = known.find((each) => each.id === id);
    if (called?.version) return [];
    const fault = called
      ? `${quote(called.name)} is not active in ${environment}`
      : `The workflow ${quote(id)} does not exist`;
    return [{ kind: 'WORKFLOW', message: `${fault}. It is called by ${namesOf(nodes)}.`, blocks: false }];
  });
}
