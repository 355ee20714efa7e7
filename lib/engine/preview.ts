import type { Sandbox } from '@/lib/expressions/sandbox/sandbox';
import { isTrigger } from '@/lib/nodes/catalogue';
import { quote } from '@/lib/text';
import type { WorkflowDocument, WorkflowNode } from '@/lib/workflow/document';
import { requireNode } from '@/lib/workflow/nodes';
import type { PortItems, StepError } from './data';
import type { Preview, PreviewRequest } from './engine';
import { namesUsedBy } from './graph-of';
import { PREVIEW_SECONDS } from './limits';
import type { RunDriver } from './run-driver';
import { runWorkflow } from './run-workflow';
import { StepFailure } from './step-failure';

/** Runs a node and what it needs, with no effect, wait or record. If it runs twice, the outputs are joined. */
export async function previewNode(request: PreviewRequest, sandbox: Sandbox): Promise<Preview> {
  const target = requireNode(request.document, request.nodeId);
  const document = partNeededBy(target, request.document);
  const trigger = document.nodes.find((node) => isTrigger(node) && !node.disabled);
  if (!trigger) return { output: null, error: null, substituted: [] };

  const outputs: PortItems[] = [];
  const substituted = new Set<string>();
  let stepError: StepError | undefined;
  const driver: RunDriver = {
    async beforeEffect(_step, { id, name }) {
      const recorded = await request.recordedOutput(id);
      if (!recorded) {
        throw new StepFailure(
          `A preview never runs ${quote(name)}, which reaches an outside system, and no run has recorded its output. Run the workflow once first, or turn that node off and give sample input.`,
        );
      }
      substituted.add(name);
      return recorded;
    },
    async wait() {},
    async afterStep({ nodeId, output, error }) {
      if (error) stepError ??= error;
      else if (nodeId === target.id) outputs.push(output);
    },
  };

  const environment = {
    vars: request.vars,
    connect: () => Promise.reject(new Error('A preview sends no request.')),
  };
  const signal = AbortSignal.timeout(PREVIEW_SECONDS * 1000);
  const run = {
    id: 'preview',
    document,
    triggerNodeId: trigger.id,
    input: request.input.map((json) => ({ json })),
  };
  const failure = await runWorkflow({ ...run, driver, sandbox, environment, signal }).catch((error) => {
    if (!signal.aborted) throw error;
    const message = `A preview takes at most ${PREVIEW_SECONDS} seconds. Try fewer items, or run the workflow.`;
    return { nodeName: target.name, message };
  });
  return {
    output: failure || outputs.length === 0 ? null : joinPorts(outputs),
    error: failure && { ...stepError, message: failure.message, nodeName: failure.nodeName ?? target.name },
    substituted: [...substituted],
  };
}

/** The target, the nodes that lead to it or that it names, and likewise for each of those. */
function partNeededBy(
  target: WorkflowNode,
  { nodes, connections }: WorkflowDocument,
): Pick<WorkflowDocument, 'nodes' | 'connections'> {
  const idsByName = new Map(nodes.map(({ id, name }) => [name, id]));
  const needs = new Map(
    nodes.map((node) => [node.id, namesUsedBy(node).flatMap((name) => idsByName.get(name) ?? [])]),
  );
  // Nothing runs after the target, so a loop through it is previewed on its first round.
  const usable = connections.filter(({ from }) => from !== target.id);
  for (const { from, to } of usable) needs.get(to)?.push(from);
  const needed = new Set([target.id]);
  for (const id of needed) for (const other of needs.get(id) ?? []) needed.add(other);
  return {
    nodes: nodes.filter(({ id }) => needed.has(id)),
    connections: usable.filter(({ to }) => needed.has(to)),
  };
}

function joinPorts(outputs: PortItems[]): PortItems {
  const ports = Object.keys(outputs[0] ?? {});
  return Object.fromEntries(ports.map((port) => [port, outputs.flatMap((output) => output[port] ?? [])]));
}
