import { isLongerThan, type JsonObject, stringifyJson } from '@/lib/base/json';
import { StepFailure } from '@/lib/node-kit/step-failure';
import { HEAVY_BYTES, rightOfWay } from '@/lib/platform/right-of-way';
import type { PortItems, Step } from '@/lib/workflow/run';
import type { RunRequest } from '../run/run-driver';
import { contextFor } from './context';
import { pinnedOutput } from './pinned-output';
import { prepareNode } from './prepare-node';
import { beginStep, type StepAtWork, type StepRequest } from './step-at-work';
import type { StepItems } from './step-items';
import { errorOf, underSettings } from './step-tries';

/**
 * Runs one node over one batch. A `StepFailure` fails the step; any other error ends the run's execution.
 * `halted` stops it, but for a write in flight: that is answered and recorded first, or a retry would repeat it.
 */
export async function runStep(run: RunRequest, request: StepRequest, halted: AbortSignal): Promise<void> {
  const work = beginStep(run, request, halted);
  const { node, step, output, effectLog, gate, mask } = work;
  let outcome: Partial<Step>;
  try {
    if (node.disabled) passThrough(work);
    else if (step.pinned) givePins(work);
    else await execute(work);
    outcome = { status: node.disabled ? 'SKIPPED' : 'SUCCEEDED', output: output.ports };
  } catch (error) {
    if (run.signal.aborted || !(error instanceof StepFailure)) {
      gate.close({ isCutShort: true });
      throw run.signal.aborted ? run.signal.reason : error;
    }
    outcome = { status: 'FAILED', error: errorOf(error, mask), inFlight: gate.marks };
  }
  gate.close({ isCutShort: false });
  const mayNotRepeat = work.effect !== 'none' && !gate.isHarmless;
  const mustKeep = mayNotRepeat || step.waitsUntil !== null || effectLog.nextWait > 0;
  await run.driver.afterStep({ ...step, inFlight: null, ...outcome, endedAt: new Date() }, { mustKeep });
}

async function execute(work: StepAtWork): Promise<void> {
  const { run, node, step, settings, items, output, firstOutput, mask } = work;
  const prepared = prepareNode(run.catalogue, node);
  mask.add(...prepared.secrets);
  work.effect = prepared.effect;
  work.gate.isHarmless = prepared.isHarmless;
  work.goesSideBySide = prepared.itemsAtOnce !== undefined;
  work.traffic.throttle.open(settings.atOnce || (prepared.itemsAtOnce ?? 1), {
    feelsItsWay: settings.atOnce === 0,
  });
  if (work.effect === 'write') work.signal = run.signal;

  const standIn = work.effect === 'none' ? undefined : await run.driver.beforeEffect(step, node);
  if (standIn) emitStandIn(standIn, items);
  else {
    if (work.effect !== 'none') await prepareForEffect(work);
    await rightOfWay.giveWay(() => isLongerThan(items.json, HEAVY_BYTES));
    await underSettings(work, (limit) =>
      prepared.execute(contextFor({ scope: work.makeScope('all items'), limit, ...work })),
    );
  }
  if (settings.alwaysOutput && output.ports[firstOutput]?.length === 0) items.emit(firstOutput, {}, 0, {});
}

function passThrough({ items, output, firstOutput }: StepAtWork): void {
  output.ports[firstOutput] = [];
  for (const [index, json] of items.json.entries()) items.emit(firstOutput, json, index);
}

function givePins({ run, node, items, output }: StepAtWork): void {
  for (const [port, pinned] of Object.entries(pinnedOutput(run.catalogue, node, items.json, items.places)))
    for (const item of pinned) output.add(port, item);
}

/** Only from outside can a value of the vault come in, so no other step pays for the search. */
async function prepareForEffect({ run, items, mask }: StepAtWork): Promise<void> {
  items.keepTrail();
  const vault = await run.environment.readVault?.();
  if (vault) mask.addVault(vault, wasGivenIn(items.json));
}

/** What a step was given and passes on is the run's own data, which later steps may need. */
function wasGivenIn(items: readonly JsonObject[]): (secret: string) => boolean {
  let given: string | undefined;
  const verdicts = new Map<string, boolean>();
  return (secret) => {
    given ??= stringifyJson(items);
    if (!verdicts.has(secret)) verdicts.set(secret, given.includes(JSON.stringify(secret).slice(1, -1)));
    return verdicts.get(secret) === true;
  };
}

/** The items come from another run, so only their position in the input still means something. */
function emitStandIn(standIn: PortItems, items: StepItems): void {
  for (const [port, recorded] of Object.entries(standIn)) {
    for (const { json, source, files = {} } of recorded) {
      items.emit(port, json, items.json.length === 1 ? 0 : source?.index, files);
    }
  }
}
