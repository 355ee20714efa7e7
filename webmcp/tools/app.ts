import { z } from 'zod';
import type { Query } from '@/graphql/api';
import { RunState } from '@/graphql/operations/run-control';
import {
  ToolApps,
  ToolAppTitle,
  ToolViewer,
  ToolWorkflow,
  ToolWorkflowName,
} from '@/graphql/operations/tools';
import { AppError } from '@/lib/base/errors';
import { agentPagesFor, findPage, matchOpenPage, pathTo } from '@/lib/base/terms/pages';
import { requirePermission } from '@/lib/base/terms/permissions';
import type { Data } from '@/lib/base/terms/tools';
import { listSome, quote } from '@/lib/base/text';
import { requireNode } from '@/lib/workflow/nodes';
import { type Call, defineTool } from '../define-tool';
import { mountedCanvas } from '../page/canvas';
import { goTo, pageHeading } from '../page/location';
import { whenIdle } from '../page/settle';
import { requireShell } from '../page/shell';
import { hasUnsavedChanges, refuseToLoseWork } from '../page/unsaved-changes';
import { type Answer, fromOffset } from '../result';
import { refOfCard } from '../ui/likely-next';
import { offset, text, workflowId } from './arguments';
import { readNode } from './read-node';

const getContext = defineTool({
  name: 'app_get_context',
  title: 'Where am I',
  description:
    "Start here. Flowgrid builds and runs automation workflows. Gives the open page and its record, the workspace, the person's role, and whether edits are unsaved. Prefer the fg_* tools; ui_* reaches every other control.",
  gives: '`product, page, path, heading, record, organization, workspace, project, role, unsavedChanges`',
  input: z.strictObject({}),
  effect: 'read',
  permission: 'workspace:read',
  needs: 'page',
  returnsUserText: true,
  activity: () => 'Look at where you are',
  async run(_, { query, signal }) {
    const [{ viewer }] = await Promise.all([query(ToolViewer, {}), whenIdle(signal)]);
    const match = matchOpenPage(location.pathname);
    return {
      data: {
        product: 'Flowgrid',
        page: match?.page.id ?? null,
        path: location.pathname,
        heading: pageHeading(),
        record: null,
        ...viewer,
        ...(match?.recordId && (await describeRecord(query, match.page.record, match.recordId))),
        unsavedChanges: hasUnsavedChanges(),
      },
    };
  },
});

async function describeRecord(query: Query, type: string | undefined, id: string): Promise<Data> {
  try {
    if (type === 'app')
      return { record: { type, id, name: (await query(ToolAppTitle, { slug: id })).app.title } };
    if (type === 'run')
      return { record: { type, id, name: (await query(RunState, { id })).run.workflowName } };
    const { name, project } = (await query(ToolWorkflowName, { id })).workflow;
    return { record: { type, id, name }, project };
  } catch (error) {
    if (error instanceof AppError && error.code === 'NOT_FOUND') return {};
    throw error;
  }
}

const listPages = defineTool({
  name: 'app_list_pages',
  title: 'List pages',
  description: 'Lists the pages that app_navigate can open for this person.',
  gives: '`pages[{page, title, path}]`',
  input: z.strictObject({ offset }),
  effect: 'read',
  permission: 'workspace:read',
  needs: 'page',
  returnsUserText: false,
  activity: () => 'List the pages',
  async run(input, { query }) {
    const { viewer } = await query(ToolViewer, {});
    const pages = agentPagesFor(viewer.role).map(({ id, title, path }) => ({ page: id, title, path }));
    return fromOffset({ pages }, input.offset);
  },
});

const navigate = defineTool({
  name: 'app_navigate',
  title: 'Open a page',
  description:
    "Opens a page in the person's tab. 'new-workflow' opens the builder with one trigger named Start, and adds the fg_canvas_* tools. CONFLICT while edits are unsaved.",
  gives: '`path, heading`',
  input: z.strictObject({
    page: text('A page id from app_list_pages, such as home, workflows, new-workflow or runs.'),
    app: text(
      'With the page apps: the title or slug of a published app to open. It adds its own tools, if it is open to agents.',
    ).optional(),
  }),
  effect: 'navigate',
  permission: 'workspace:read',
  needs: 'page',
  returnsUserText: true,
  activity: ({ page, app }) =>
    app === undefined
      ? `Open the page ${quote(findPage(page)?.title ?? page)}`
      : `Open the app ${quote(app)}`,
  async run(input, call) {
    const { role } = (await call.query(ToolViewer, {})).viewer;
    const page = findPage(input.page);
    if (page?.personOnly) {
      throw new AppError(
        'NEEDS_USER',
        `The page ${quote(input.page)} is for the person alone. Ask them to open it.`,
      );
    }
    if (!page || page.record) {
      const ids = agentPagesFor(role).map(({ id }) => id);
      throw new AppError(
        'NOT_FOUND',
        `No page ${quote(input.page)}. Pages: ${ids.join(', ')}. For a workflow, use fg_workflow_open.`,
      );
    }
    requirePermission(role, page.permission);
    if (input.app === undefined) return goTo(page.path, call);
    if (page.id !== 'apps') throw new AppError('INVALID_INPUT', "app goes with the page 'apps'.");
    return goTo(pathTo('app', await slugOf(call.query, input.app)), call);
  },
});

async function slugOf(query: Query, wanted: string): Promise<string> {
  const { apps } = await query(ToolApps, {});
  if (apps.some(({ slug }) => slug === wanted)) return wanted;
  const titled = apps.filter(({ title }) => title.toLowerCase() === wanted.trim().toLowerCase());
  const [app, another] = titled;
  if (app && !another) return app.slug;
  const slugs = listSome((app ? titled : apps).map(({ slug }) => slug)) || 'none';
  throw app
    ? new AppError('INVALID_INPUT', `Several apps are titled ${quote(wanted)}. Pass a slug: ${slugs}.`)
    : new AppError('NOT_FOUND', `No app ${quote(wanted)}. Apps: ${slugs}.`);
}

const openWorkflow = defineTool({
  name: 'fg_workflow_open',
  title: 'Open a workflow',
  description:
    "Shows a workflow in the person's tab. The builder adds the fg_canvas_* tools, if the person may edit it. CONFLICT while edits are unsaved.",
  gives: '`path, heading`; with node, `node, params, settings?, problems`',
  input: z.strictObject({
    workflowId,
    view: z.enum(['details', 'builder']).optional().describe('Default: details.'),
    node: text(
      "With the view builder: a node's id or exact name. Brings it into view, and gives its parameters as fg_canvas_read does.",
    ).optional(),
  }),
  effect: 'navigate',
  permission: 'workflow:read',
  needs: 'page',
  returnsUserText: true,
  activity: () => 'Open a workflow',
  async run({ workflowId: id, view, node }, call) {
    if (node !== undefined && view !== 'builder')
      throw new AppError('INVALID_INPUT', "node goes with the view 'builder'.");
    const { workflow } = await call.query(ToolWorkflowName, { id });
    call.report({ activity: `Open ${quote(workflow.name)}${view === 'builder' ? ' in the builder' : ''}` });
    if (node !== undefined) return openAtNode(workflow.id, node, call);
    return goTo(pathTo(view === 'builder' ? 'builder' : 'workflow', workflow.id), call);
  },
});

/** A wrong name is refused before the page changes. */
async function openAtNode(id: string, node: string, call: Call): Promise<Answer> {
  // It lets a pending auto-save finish, so the saved version is what the canvas will hold.
  await refuseToLoseWork();
  const { document } = (await call.query(ToolWorkflow, { id })).workflow.saved;
  const nodeId = requireNode(document, node).id;
  const place = await goTo(pathTo('builder', id), call);
  mountedCanvas.getState()?.reveal([nodeId]);
  const { data, lists } =
    (await readNode(
      document,
      { node: nodeId },
      { conceal: call.conceal, refOf: refOfCard, withConnections: true },
    )) ?? {};
  return { data: { ...place.data, ...data }, lists };
}

const setTheme = defineTool({
  name: 'app_set_theme',
  title: 'Set the theme',
  description: "Sets this browser's colour theme for Flowgrid.",
  gives: '`theme`',
  input: z.strictObject({
    theme: z.enum(['light', 'dark', 'system']).describe("system follows the device's setting."),
  }),
  effect: 'edit',
  permission: 'workspace:read',
  needs: 'page',
  returnsUserText: false,
  activity: ({ theme }) => `Switch to the ${theme} theme`,
  async run({ theme }) {
    requireShell().setTheme(theme);
    return { data: { theme } };
  },
});

export const appTools = [getContext, listPages, navigate, setTheme, openWorkflow];
