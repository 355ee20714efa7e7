import { z } from 'zod';
import { ToolWorkflow } from '@/graphql/operations/tools';
import { stringifyJson } from '@/lib/base/json';
import type { Activation } from '@/lib/base/terms/environments';
import { DEFAULT_ENVIRONMENT, WORKFLOW_STATUSES } from '@/lib/base/terms/statuses';
import { quote, shorten } from '@/lib/base/text';
import { catalogue } from '@/lib/catalogue/catalogue';
import { isNote, workingNodes } from '@/lib/workflow/notes';
import { defineTool } from '../define-tool';
import { fromOffset, withFields } from '../result';
import { limit, offset, text, version, workflowId } from './arguments';
import { changedParams } from './canvas-overview';
import { describeConnections, nodeChoice, readNode } from './read-node';
import { searchWorkflows } from './search-workflows';
import { activeTriggers } from './trigger-checks';

const search = defineTool({
  name: 'fg_workflows_search',
  title: 'Search workflows',
  description:
    'Lists workflows, last changed first. uses searches inside their newest and active versions, and gives each matching node and parameter.',
  gives:
    '`workflows[{id, name, status, version}], total`; with uses, `archivedTotal?`, and each has `matches[{node, param, excerpt, disabled?, onlyIn?}], moreMatches?`; with none found, `note, usingTotal?, using?`',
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

/** Leaves room for the workflow's own fields. */
const ROOM_FOR_DETAIL = 1_000;

const namesOf = (nodes: readonly { name: string }[]): string[] => nodes.map(({ name }) => name);

const get = defineTool({
  name: 'fg_workflow_get',
  title: 'Read a workflow',
  description:
    "Gives a saved workflow's status, versions, triggers, nodes and, in the same order, their types; for a small one also params and connections. With node, all of that node. What runs is activeVersion.",
  gives:
    '`id, name, description?, status, version, activeVersion, activeIn?, triggers, checks?[{node, environment?, lastCheckAt, nextCheckAt, error?, failures?}], nodes, types, notes?, params?, connections?`; with node, `id, name, status, version, activeVersion, node, params, settings?, problems, connections`',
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
      activeTriggers(query, id, environment === DEFAULT_ENVIRONMENT ? undefined : environment),
    );
    const checks = (await Promise.all(inEach)).flatMap(({ checks }) => checks);
    const notes = namesOf(nodes.filter(isNote));
    const working = workingNodes({ nodes });
    const types = working
      .slice(Math.max(0, (input.offset ?? 0) - checks.length))
      .map(({ type }) => shorten(type, 60));
    const detail = {
      params: Object.fromEntries(working.map((each) => [each.name, changedParams(each)])),
      connections: describeConnections(saved.document),
    };
    const isSmall =
      stringifyJson([detail, description, checks, notes, types, namesOf(working)]).length <= ROOM_FOR_DETAIL;
    return {
      fieldsFor: (kept) => ({ types: types.slice(0, kept.nodes?.length) }),
      data: {
        ...heading,
        description: description || undefined,
        activeIn: activeIn(activations),
        ...(isSmall && !input.offset && detail),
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

export const workflowTools = [search, get];
