import { z } from 'zod';
import type { Query } from '@/graphql/api';
import { ToolChecks, ToolWorkflow } from '@/graphql/operations/tools';
import { ActivateWorkflow, DeactivateWorkflow } from '@/graphql/operations/workflows';
import type { Activation } from '@/lib/base/terms/environments';
import { DEFAULT_ENVIRONMENT, WORKFLOW_STATUSES } from '@/lib/base/terms/statuses';
import { quote, shorten } from '@/lib/base/text';
import { catalogue } from '@/lib/catalogue/catalogue';
import { isNote, workingNodes } from '@/lib/workflow/notes';
import { defineConsequentialTool, defineTool } from '../define-tool';
import { mountedCanvas } from '../page/canvas';
import { proposeActivate, proposeDeactivate } from '../proposals/stored';
import { fromOffset, withFields } from '../result';
import { environment, limit, offset, text, version, workflowId } from './arguments';
import { nodeChoice, readNode } from './read-node';
import { searchWorkflows } from './search-workflows';

const search = defineTool({
  name: 'fg_workflows_search',
  title: 'Search workflows',
  description:
    'Lists workflows, last changed first. uses searches inside all of them at once, and gives each matching node and parameter.',
  gives:
    '`workflows[{id, name, status, version}], total`; with uses, each has `matches[{node, param, excerpt, disabled?, onlyIn?}], moreMatches?`; with none found, `note, usingTotal?, using?`',
  input: z.strictObject({
    query: text('Words in the name or description.').optional(),
    uses: text("Text in a node's type, parameters, code or called workflow, such as a host.").optional(),
    status: z.enum(WORKFLOW_STATUSES).optional().describe('Default: all but ARCHIVED.'),
    limit,
    offset,
  }),
  effect: 'read',
  permission: 'workflow:read',
  needs: 'api',
  returnsUserText: true,
  activity: ({ query, uses = query }) => (uses ? `Search workflows for ${quote(uses)}` : 'List workflows'),
  run: (input, call) => searchWorkflows(call, input),
});

/** Each environment's version. It is left out when production's says it all. */
function activeIn(activations: readonly Activation[]): Record<string, number> | undefined {
  if (activations.every(({ environment }) => environment === DEFAULT_ENVIRONMENT)) return undefined;
  return Object.fromEntries(activations.map(({ environment, version }) => [environment, version]));
}

/** How the active triggers that poll or subscribe are doing. */
async function checksOf(query: Query, id: string, environment?: string) {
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

const namesOf = (nodes: readonly { name: string }[]): string[] => nodes.map(({ name }) => name);

const get = defineTool({
  name: 'fg_workflow_get',
  title: 'Read a workflow',
  description:
    "Gives a saved workflow's status, versions, triggers, nodes and, in the same order, their types. With node, gives that node's parameters, problems and connections. What runs is activeVersion.",
  gives:
    '`id, name, description?, status, version, activeVersion, activeIn?, triggers, checks?[{node, environment?, lastCheckAt, nextCheckAt, error?, failures?}], nodes, types, notes?`; with node, `id, name, status, version, activeVersion, node, params, settings?, problems, connections`',
  input: z.strictObject({ workflowId, version, ...nodeChoice.shape }),
  effect: 'read',
  permission: 'workflow:read',
  needs: 'api',
  returnsUserText: true,
  activity: () => 'Read a workflow',
  async run(input, { query, report, conceal }) {
    const { workflow } = await query(ToolWorkflow, { id: input.workflowId, version: input.version });
    const { id, status, activeVersion, activations, saved } = workflow;
    const { name, description, nodes } = saved.document;
    report({ activity: `Read ${input.node ? `the node ${quote(input.node)} of ` : ''}${quote(name)}` });
    const heading = { id, name, status, version: saved.number, activeVersion };
    const node = await readNode(saved.document, input, { conceal, withConnections: true });
    if (node) return input.param === undefined ? withFields(heading, node) : node;
    const inEach = activations.map(({ environment }) =>
      checksOf(query, id, environment === DEFAULT_ENVIRONMENT ? undefined : environment),
    );
    const checks = (await Promise.all(inEach)).flat();
    const notes = namesOf(nodes.filter(isNote));
    const working = workingNodes({ nodes });
    const types = working
      .slice(Math.max(0, (input.offset ?? 0) - checks.length))
      .map(({ type }) => shorten(type, 60));
    return {
      fieldsFor: (kept) => ({ types: types.slice(0, kept.nodes?.length) }),
      data: {
        ...heading,
        description: description || undefined,
        activeIn: activeIn(activations),
        triggers: namesOf(nodes.filter(catalogue.isTrigger)),
      },
      ...fromOffset(
        {
          ...(checks.length > 0 && { checks }),
          nodes: namesOf(working),
          ...(notes.length > 0 && { notes }),
        },
        input.offset,
      ),
    };
  },
});

const UNSAVED_EDITS =
  'The unsaved edits on the canvas are not in this version. Save them, then activate again.';

const activate = defineConsequentialTool({
  name: 'fg_workflow_activate',
  title: 'Activate a workflow',
  description:
    'Makes a saved version the one that runs, once the person allows it. Unsaved canvas edits are not part of it. A workflow with problems is refused, and they are listed.',
  gives: '`status, version, note?, failing?[{node, error}]`',
  input: z.strictObject({ workflowId, version, environment }),
  permission: 'workflow:activate',
  needs: 'api',
  returnsUserText: true,
  activity: () => 'Activate a workflow',
  propose: proposeActivate,
  async run({ workflowId: id, environment }, { mutate, query }, { version, expectedRevision }) {
    const { status } = (await mutate(ActivateWorkflow, { id, version, environment, expectedRevision }))
      .activateWorkflow;
    const canvas = mountedCanvas.getState()?.read();
    const leftOut = canvas?.workflowId === id && canvas.unsavedChanges;
    // It is active, even if this cannot be read.
    const checks = await checksOf(query, id, environment).catch(() => []);
    const failing = checks.flatMap(({ node, error }) => (error ? { node, error } : []));
    const note = leftOut ? UNSAVED_EDITS : undefined;
    return { data: { status, version, note, failing: failing.length > 0 ? failing : undefined } };
  },
});

const deactivate = defineConsequentialTool({
  name: 'fg_workflow_deactivate',
  title: 'Deactivate a workflow',
  description: 'Stops new runs of a workflow, once the person allows it. Runs under way go on.',
  gives: '`status, note?`',
  input: z.strictObject({ workflowId, environment }),
  permission: 'workflow:activate',
  needs: 'api',
  returnsUserText: true,
  activity: () => 'Deactivate a workflow',
  propose: proposeDeactivate,
  async run({ workflowId: id, environment }, { mutate }, { expectedVersion }) {
    const { status, activations } = (await mutate(DeactivateWorkflow, { id, environment, expectedVersion }))
      .deactivateWorkflow;
    const elsewhere = activations.map((each) => each.environment).join(', ');
    return { data: { status, note: elsewhere ? `It is still active in ${elsewhere}.` : undefined } };
  },
});

export const workflowTools = [search, get, activate, deactivate];
