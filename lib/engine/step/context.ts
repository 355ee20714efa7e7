import type { NodeContext } from '@/lib/node-kit/executor';
import { paramsOf } from '@/lib/workflow/nodes';
import { effectsOf } from './abilities/effects';
import { filesOf } from './abilities/files';
import { formatsOf } from './abilities/formats';
import { itemsOf } from './abilities/items';
import { modelsOf } from './abilities/models';
import { networkOf } from './abilities/network';
import { waitsOf } from './abilities/waits';
import { prepareNode } from './prepare-node';
import type { StepTry } from './step-at-work';

/** What a node gets for one try at its batch. A new ability is an interface in the kit, a file, and a line here. */
export function contextFor(work: StepTry): NodeContext<unknown> {
  const { run, node, step, settings, mask, scope } = work;
  const { params, operation } = prepareNode(run.catalogue, node);
  const context: NodeContext<unknown> = {
    operation,
    fixed: (name) => paramsOf(run.catalogue, node)[name],
    resolveParams: () => params.resolve(scope, run.sandbox, work.limit.signal),
    settings,
    now: step.startedAt,
    get signal() {
      return work.limit.signal;
    },
    log: (line) => work.turn.log(mask.text(line)),
    mask: (text) => mask.text(text),
    respond: async (answer) => run.environment.respond?.({ ...answer, step: step.number }),

    effects: effectsOf(work),
    files: filesOf(work),
    formats: formatsOf(() => work.limit.signal, run.place?.workspaceId),
    models: modelsOf(work),
    network: networkOf(work),
    sandbox: {
      run: (program, items = work.items.json) =>
        run.sandbox.run(program, { ...work.makeScope('own items'), items }, work.limit.signal),
    },
    waits: waitsOf(work),
    // Last, since V8 gives a new shape to each object that begins with a spread and adds to it.
    ...itemsOf(work, (own) => (own === work ? context : contextFor(own))),
  };
  return context;
}
