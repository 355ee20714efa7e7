// Pressing an app's button, and calling its tool.

import { z } from 'zod';
import { AppError } from '@/lib/base/errors';
import type { Json, JsonObject } from '@/lib/base/json';
import { jsonObjectSchema } from '@/lib/base/json-schema';
import { AGENT_CHANNELS, DEFAULT_ENVIRONMENT } from '@/lib/base/terms/statuses';
import { listSome, quote } from '@/lib/base/text';
import { catalogue } from '@/lib/catalogue/catalogue';
import { actionInfo, appNodes, toolInfo } from '@/lib/features/apps/app-nodes';
import { itemOf, type Start, startOf } from '@/lib/features/apps/server/compute';
import { resolveInputs } from '@/lib/features/apps/server/recompute';
import { callReadOnlyTool } from '@/lib/features/apps/server/tool-result';
import { idFrom } from '@/lib/nodes/app/fields';
import type { InputState } from '@/lib/nodes/app/protocol';
import type { WorkflowNode } from '@/lib/workflow/document';
import { outsideSystems, paramsOf } from '@/lib/workflow/nodes';
import { nodesAfter } from '@/lib/workflow/reach';
import { requireUnchanged } from '@/lib/workflow/rules';
import { nothing, orDefault, shortText } from '../inputs';
import { ifProtected } from '../passkeys/guard';
import { startRun } from '../runs/control';
import {
  type Caller,
  declaring,
  defineRead,
  defineWrite,
  type ReadScope,
  type Service,
  type Write,
} from '../service';
import { activeVersionIn, lockWorkflow } from '../workflows/records';
import type { AppRun } from './app-run';
import { appInput, type OpenApp, openApp } from './open-app';
import { loadToolSchemas } from './publish';
import type { AppRecord } from './records';

const callInput = appInput.extend({
  id: shortText,
  expectedVersion: z.int().nullish(),
  /** The server's setting, which opens every app to agents. */
  agentsForced: z.boolean(),
});
const toolInput = callInput.extend({ arguments: orDefault(jsonObjectSchema, {}) });

/** A run that has passed every check. */
export interface CheckedCall {
  app: AppRecord;
  trigger: WorkflowNode;
  start: Start;
  /** The outside systems that it can touch, for those who may know. */
  reaches: string[];
}

export const callAppTool = defineRead({
  permission: 'app:use',
  input: toolInput,
  async run(scope, input): Promise<Json> {
    const { open, node, wrap } = await openTool(scope, input, { readOnly: true });
    return scope.runApp(open.request, async (computing) => {
      const inputs = await resolveInputs(computing, open.trigger, input.values, { fromData: false });
      return callReadOnlyTool(computing, node, startOf(requireFitting(inputs, input.values), wrap));
    });
  },
});

export const checkAppTool = defineRead({
  permission: 'run:start',
  input: toolInput,
  async run(scope, input): Promise<CheckedCall> {
    const { open, node, wrap } = await openTool(scope, input, { readOnly: false });
    return checkCall(scope, open, node, input, wrap);
  },
});

const checkAppAction = defineRead({
  permission: 'run:start',
  input: callInput,
  async run(scope, input): Promise<CheckedCall> {
    const open = await openApp(scope, input);
    const node = requireTrigger(open, 'action', input.id);
    if (AGENT_CHANNELS.some((channel) => channel === scope.actor.channel)) {
      requireAgents(open.app, input);
      if (!actionInfo(node).exposed)
        throw new AppError('FORBIDDEN', `Only the person can press ${quote(input.id)}.`);
    }
    return checkCall(scope, open, node, input);
  },
});

export const startAppTool = starting(checkAppTool);
export const startAppAction = starting(checkAppAction);

/** The check may reach the network, so it comes before the transaction. */
function starting(check: Service<CheckedCall>): Write<AppRun> {
  return declaring('environment', async (caller: Caller, input: unknown) => {
    const { app, trigger, start } = await check(caller, input);
    const { workflowId, version } = app;
    const { workspace } = await caller.actor('run:start');
    const item = await itemOf(start, caller.engine.files.of(workspace.id));
    const store = defineWrite({
      permission: 'run:start',
      input: nothing,
      passkey: ifProtected(() => ({
        environments: [DEFAULT_ENVIRONMENT],
        action: `start ${quote(trigger.name)} in the app ${quote(app.title)}`,
        revision: [workflowId, version],
      })),
      async run(scope): Promise<AppRun> {
        const { db, keyring, actor } = scope;
        await lockWorkflow(db, workflowId);
        requireUnchanged(
          app.title,
          (await activeVersionIn(db, workflowId, DEFAULT_ENVIRONMENT)) ?? 0,
          version,
        );
        const place = { workspaceId: actor.workspace.id, id: workflowId };
        const { id, status } = await startRun(scope, {
          workflowId,
          version,
          environment: DEFAULT_ENVIRONMENT,
          triggerNodeId: trigger.id,
          input: [item],
          passwords: start.passwords.length > 0 ? keyring.seal(place, JSON.stringify(start.passwords)) : null,
        });
        return { id, status, error: null, result: null };
      },
    });
    return store(caller, {});
  });
}

async function openTool(
  scope: ReadScope,
  input: z.output<typeof toolInput>,
  { readOnly }: { readOnly: boolean },
) {
  const open = await openApp(scope, input);
  requireAgents(open.app, input);
  const node = requireTrigger(open, 'tool', input.id);
  const tool = toolInfo(node);
  if (tool.readOnly !== readOnly) {
    const advice = tool.readOnly ? 'read-only. Use appToolResult' : 'consequential. Use startAppTool';
    throw new AppError('CONFLICT', `The tool ${quote(tool.id)} is ${advice}.`);
  }
  const checked = (await loadToolSchemas()).checkArguments(tool.inputSchema, input.arguments);
  return { open, node, wrap: (inputs: JsonObject) => ({ arguments: checked, inputs }) };
}

async function checkCall(
  { runApp }: ReadScope,
  { app, trigger, request }: OpenApp,
  node: WorkflowNode,
  { values, expectedVersion }: z.output<typeof callInput>,
  wrap?: (inputs: JsonObject) => JsonObject,
): Promise<CheckedCall> {
  requireUnchanged(app.title, app.version, expectedVersion);
  const { document, showsInternals } = request;
  const inputs = await runApp(request, (computing) =>
    resolveInputs(computing, trigger, values, { fromData: true }),
  );
  // Its limits are not known, so its value has not been checked.
  const broken = inputs.find(({ error }) => error);
  if (broken) throw new AppError('FAILED', `An input could not be worked out. ${broken.error}`);
  const systems = outsideSystems(catalogue, { ...document, nodes: nodesAfter(document, node.id) });
  return {
    app,
    trigger: node,
    start: startOf(requireFitting(inputs, values), wrap),
    reaches: showsInternals || systems.length === 0 ? systems : ['Outside systems that its author chose'],
  };
}

function requireAgents(app: AppRecord, { agentsForced }: { agentsForced: boolean }): void {
  if (app.agentsSwitch || agentsForced) return;
  throw new AppError('FORBIDDEN', `${quote(app.title)} is closed to agents. An editor can open it to them.`);
}

function requireTrigger({ request }: OpenApp, noun: 'action' | 'tool', id: string): WorkflowNode {
  const byId = new Map(
    appNodes(request.document, `app_${noun}`).map((node) => [idFrom(paramsOf(catalogue, node)), node]),
  );
  const node = byId.get(id);
  if (node) return node;
  throw new AppError(
    'NOT_FOUND',
    `The app has no ${noun} ${quote(id)}. It has: ${listSome([...byId.keys()]) || 'none'}.`,
  );
}

/** A page falls back to defaults and says so. A call must not go ahead on other values than it was given. */
function requireFitting(inputs: InputState[], given: JsonObject): InputState[] {
  const unknown = Object.keys(given).find((id) => !inputs.some((input) => input.id === id));
  if (unknown !== undefined) throw new AppError('INVALID_INPUT', `The app has no input ${quote(unknown)}.`);
  const unfit = inputs.find(({ reset }) => reset);
  if (!unfit) return inputs;
  // The reason quotes the value, and agents read this.
  const reason = unfit.hiddenFromAgents ? 'Its value no longer fits.' : unfit.reset;
  throw new AppError('INVALID_INPUT', `${unfit.hiddenFromAgents ? 'An input' : unfit.label}: ${reason}`);
}
