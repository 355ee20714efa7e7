// How writes to the same kind of record tell the person what their passkey confirms.
import { and, eq, inArray } from 'drizzle-orm';
import { stringifyJson } from '@/lib/base/json';
import { versionIn } from '@/lib/base/terms/environments';
import type { Fact } from '@/lib/base/terms/passkeys';
import { listSome, quote, shorten } from '@/lib/base/text';
import { runs } from '@/lib/platform/db/schema/runs';
import { activations, workflows } from '@/lib/platform/db/schema/workflows';
import type { ReadScope } from '../service';
import { lockVault } from '../vault/records';
import { lockWorkflow, type WorkflowRecord } from '../workflows/records';
import { type Guard, ifAnyProtected, ifProtected } from './guard';

const MOST_SHOWN_CHARACTERS = 500;

/** Nothing for a value that was not given. */
export function factOf(label: string, value: unknown): Fact[] {
  if (value == null || value === '') return [];
  return [[label, shorten(typeof value === 'string' ? value : stringifyJson(value), MOST_SHOWN_CHARACTERS)]];
}

interface WorkflowWords {
  /** Goes before the workflow's name. */
  verb: string;
  environment: string;
  facts?: Fact[];
}

/** Bound to what is active in every environment, and to the saved revision unless it brings its own document. */
export function aboutWorkflow<Input extends { id: string }>(
  tell: (input: Input, workflow: WorkflowRecord) => WorkflowWords,
): Guard<Input> {
  return ifProtected(async ({ db }, input) => {
    const workflow = await lockWorkflow(db, input.id);
    const { verb, environment, facts = [] } = tell(input, workflow);
    const active = versionIn(workflow.activations, environment);
    return {
      environments: [environment],
      action: `${verb} ${quote(workflow.name)} in ${environment}`,
      facts: [['Active now', active === null ? 'No version' : `Version ${active}`], ...facts],
      revision: ['document' in input ? null : workflow.revision, workflow.activations],
    };
  });
}

/** Bound to the versions that are active where they ran, which a repeat may run. */
export function aboutRuns<Input extends { id: string } | { ids: string[] }>(verb: string): Guard<Input> {
  return ifProtected(async ({ db }, input) => {
    const ids = 'ids' in input ? input.ids : [input.id];
    const { id, workflowId, environment } = runs;
    const found = await db
      .select(runs, { id, environment, name: workflows.name, active: activations.version }, inArray(id, ids))
      .innerJoin(workflows, eq(workflows.id, workflowId))
      .leftJoin(
        activations,
        and(eq(activations.workflowId, workflowId), eq(activations.environment, environment)),
      )
      .orderBy(id);
    const names = [...new Set(found.map(({ name }) => quote(name)))];
    const environments = [...new Set(found.map((run) => run.environment))];
    const which = found.length === 1 ? 'a run' : `${found.length} runs`;
    return {
      environments,
      action: `${verb} ${which} of ${listSome(names, 3)} in ${listSome(environments)}`,
      facts: [[found.length === 1 ? 'Run' : 'Runs', listSome(found.map((run) => run.id))]],
      revision: found,
    };
  });
}

interface VaultRecord {
  name: string;
  environment: string;
  hosts?: string[];
  updatedAt?: Date;
}

/** For a variable, a secret or a connection. `verb` goes before its name. */
export function aboutVault<Input extends object>(
  verb: string,
  find: (scope: ReadScope, input: Input) => VaultRecord | Promise<VaultRecord>,
): Guard<Input> {
  return ifProtected(async (scope, input) => {
    await lockVault(scope.db);
    const { name, environment, hosts, updatedAt } = await find(scope, input);
    const wanted = 'hosts' in input && Array.isArray(input.hosts) ? input.hosts : hosts;
    return {
      environments: [environment],
      action: `${verb} ${quote(name)} in ${environment}`,
      facts: factOf('Hosts', wanted?.join(', ')),
      revision: updatedAt,
    };
  });
}

/** A run masks the secrets of every environment in what it passes on, so a new one anywhere can change its data. */
export function aboutSecretValue<Input extends object>(
  verb: string,
  find: (scope: ReadScope, input: Input) => VaultRecord | Promise<VaultRecord>,
): Guard<Input> {
  const describe = aboutVault(verb, find);
  return ifAnyProtected(async (scope, input) => ({
    ...(await describe(scope, input)),
    environments: undefined,
  }));
}
