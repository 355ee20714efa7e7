// The half of a trigger that the browser sees too. What it does on the server is in `server/trigger.ts`.

import type { DateTime } from 'luxon';
import type { JsonObject } from '@/lib/base/json';
import type { ParamFault } from './check-params';
import { defineNode, type NodeDeclaration, type NodeDefinition } from './define-node';
import { templatesIn } from './expressions/template';
import type { Fields } from './fields';

export interface ByRequest {
  by: 'request';
  /** What follows /webhook/, from the parameter `path`. A trigger with none subscribes, and is given a path. */
  path?: string;
  /** `ANY` stands for all. */
  methods: string[];
  /** What the caller waits for, and for how long. Left out, it is answered once the run is stored. */
  awaits?: { what: 'result' | 'respond_node'; seconds: number };
  /** Anyone who knows the URL can start a run. */
  isOpen?: boolean;
  /** The sites whose scripts may call it, or `*`. */
  origins?: string[];
  mostPerMinute?: number;
}

export interface ByPolling {
  by: 'polling';
  everySeconds: number;
  /** Names what is watched. While it stays the same, a new version keeps the cursor and the keys. */
  source: string;
}

/** When a trigger is due. Null means never again. */
export interface Timetable {
  first(activatedAt: Date): Date | null;
  /** The first due time after `moment`, given one due time that is not after it. */
  next(due: Date, moment?: Date): Date | null;
}

/** A new version keeps the rhythm while the node's summary stays the same. */
export interface ByClock {
  by: 'clock';
  /** Asked only of a node with no problems. */
  timetable(): Timetable;
  timeZone: string;
  /** A time that came while Flowgrid was not running starts no run. */
  skipsMissed: boolean;
  /** A run starts though the last one is still going. */
  overlaps: boolean;
  /** `missed` counts the due times that this run makes up for. */
  item(time: DateTime, missed: number): JsonObject;
}

export interface ByEvent {
  by: 'event';
  /** Run is pressed, another workflow calls, an app's input changes, its button or tool is used, a live run fails. */
  event: 'run_pressed' | 'called' | 'app_changed' | 'app_used' | 'run_failed';
  /** The workflows whose events count. Left out, all do. */
  workflowIds?: string[];
}

/** An MCP client calls it. The run's item is the arguments, and its result is the answer. */
export interface ByTool {
  by: 'tool';
  /** No two that are active in one environment of a workspace share it. */
  name: string;
  description: string;
  inputSchema: JsonObject;
  /** After that the caller is given the run's id in place of its result. */
  waitSeconds: number;
}

/** How a trigger starts runs. */
export type Starts = ByRequest | ByPolling | ByClock | ByTool | ByEvent;

type Own<Type extends string, F extends Fields> = Omit<
  NodeDeclaration<Type, F>,
  'category' | 'inputs' | 'outputs' | 'effect'
>;

export function defineTrigger<const Type extends string, const F extends Fields>(
  definition: Own<Type, F> & { starts(params: JsonObject): Starts },
): NodeDefinition<Type, F> {
  return defineNode({ ...definition, category: 'trigger', inputs: [], effect: () => 'none' });
}

/** Whether activation sets it going, with no person or caller in Flowgrid behind each run. */
export function isAutomatic(starts: Starts | undefined): boolean {
  return starts !== undefined && (starts.by !== 'event' || starts.event === 'run_failed');
}

/** Whether the engine has to reach a service for it: to poll, or to subscribe. */
export function reachesOut(starts: Starts | undefined): boolean {
  return starts?.by === 'polling' || (starts?.by === 'request' && starts.path === undefined);
}

export function* timesFrom(timetable: Timetable, first: Date | null, most: number): Generator<Date> {
  for (let time = first, count = 0; time && count < most; time = timetable.next(time), count++) yield time;
}

/** For a trigger's `check`: its parameters are read before there is a run to evaluate anything in. */
export function refuseExpressions(params: JsonObject, names: readonly string[]): ParamFault[] {
  return names
    .filter((name) => templatesIn(params[name] ?? null).length > 0)
    .map((param) => ({ param, message: 'A trigger cannot use an expression. Type the value itself.' }));
}
