import { AppError } from '@/lib/errors';
import { createScope } from '@/lib/expressions/scope';
import type { JsonObject } from '@/lib/json';
import { MAIN_PORT } from '@/lib/nodes/define-node';
import type { NodeContext } from '@/lib/nodes/executor';
import { Mask } from '@/lib/vault/mask';
import type { WorkflowNode } from '@/lib/workflow/document';
import { portsOf } from '@/lib/workflow/nodes';
import type { PortItems, Step } from './data';
import type { History } from './history';
import { prepareNode } from './prepare-node';
import type { RunRequest } from './run-driver';
import type { Task } from './scheduler';
import { StepFailure } from './step-failure';
import { StepOutput } from './step-output';

interface StepRequest {
  node: WorkflowNode;
  task: Task;
  number: number;
  history: History;
  runBytes: number;
}

/** Runs one node over one batch. A `StepFailure` fails the step; any other error ends the run's execution. */
export async function runStep(run: RunRequest, request: StepRequest): Promise<{ step: Step; bytes: number }> {
  const { node, task, number, history } = request;
  const { driver, sandbox, environment, signal } = run;
  const mask = new Mask();
  const step = openStep(request, run);
  const output = new StepOutput(portsOf(node).outputs, request.runBytes);
  const places = Object.values(task.inputs).flatMap((batch) =>
    history.batch(batch).map((_, index) => ({ ...batch, index })),
  );
  const items = number === 0 ? run.input : Object.values(step.input).flatMap(jsonOf);
  const emit = (port: string, json: JsonObject, from?: number) =>
    output.add(port, { json: mask.object(json), source: from === undefined ? undefined : places[from] });
  let mustKeep = false;

  async function execute(): Promise<void> {
    const { effect, params, execute, secrets } = prepareNode(node);
    mask.add(...secrets);
    if (effect !== 'none') {
      mustKeep = true;
      const standIn = await driver.beforeEffect(step, node);
      if (standIn) return emitStandIn(standIn);
    }
    const scope = createScope({
      items,
      now: step.startedAt,
      vars: environment.vars,
      findNode: (name) => history.nodeData(name, places),
    });
    const context: NodeContext<unknown> = {
      items,
      scope,
      sandbox,
      signal,
      emit,
      resolveParams: () => params.resolve(scope, sandbox, signal),
      log: (line) => step.logs.push(mask.text(line)),
      mask: (text) => mask.text(text),
      connect: (name) => environment.connect(name, mask).catch(blameConnection),
      idempotencyKey: (itemIndex) => `${run.id}-${number}-${itemIndex}`,
      async wait(seconds) {
        mustKeep = true;
        step.waitsUntil ??= new Date(step.startedAt.getTime() + (await seconds()) * 1000);
        await driver.wait(step, step.waitsUntil);
      },
    };
    await execute(context);
  }

  /** The items come from another run, so only their position in the input still means something. */
  function emitStandIn(standIn: PortItems): void {
    for (const [port, recorded] of Object.entries(standIn)) {
      for (const { json, source } of recorded) emit(port, json, items.length === 1 ? 0 : source?.index);
    }
  }

  let outcome: Pick<Step, 'status'> & Partial<Step>;
  try {
    if (node.disabled) {
      const [port = MAIN_PORT] = portsOf(node).outputs;
      output.ports[port] = [];
      for (const [index, json] of items.entries()) emit(port, json, index);
    } else {
      await execute();
    }
    outcome = { status: node.disabled ? 'SKIPPED' : 'SUCCEEDED', output: output.ports };
  } catch (error) {
    signal.throwIfAborted();
    if (!(error instanceof StepFailure)) throw error;
    outcome = { status: 'FAILED', error: { ...error.stepError, message: mask.text(error.message) } };
  }
  const finished = { ...step, ...outcome, endedAt: new Date() };
  await driver.afterStep(finished, { mustKeep });
  return { step: finished, bytes: output.bytes };
}

function openStep({ node, task, number, history }: StepRequest, run: RunRequest): Step {
  const interrupted = run.past?.[number];
  const input = Object.entries(task.inputs).map(([port, batch]) => [port, history.batch(batch)]);
  return {
    number,
    nodeId: node.id,
    nodeName: node.name,
    nodeType: node.type,
    status: 'RUNNING',
    input: Object.fromEntries(input),
    output: {},
    error: null,
    logs: [],
    // A repeated step keeps its start, so that `$now` and the end of its wait stay as they were.
    startedAt: interrupted?.startedAt ?? new Date(),
    waitsUntil: interrupted?.waitsUntil ?? null,
    endedAt: null,
  };
}

function blameConnection(error: unknown): never {
  if (!(error instanceof AppError)) throw error;
  throw new StepFailure(error.message, { param: { path: 'connection', label: 'Connection' } });
}

function jsonOf(items: PortItems[string]): JsonObject[] {
  return items.map((item) => item.json);
}
