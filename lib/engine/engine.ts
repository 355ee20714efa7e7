import type { Json, JsonObject } from '@/lib/base/json';
import type { RunStatus, RunTrigger } from '@/lib/base/terms/statuses';
import type { CallResult } from '@/lib/node-kit/abilities/waits';
import type { Answer } from '@/lib/node-kit/answer';
import type { ServerCatalogue } from '@/lib/node-kit/executor';
import type { Item } from '@/lib/node-kit/items';
import type { StepError } from '@/lib/node-kit/step-failure';
import type { Transaction } from '@/lib/platform/db/client';
import type { StoredFiles } from '@/lib/platform/files/stored-files';
import type { WorkflowDocument } from '@/lib/workflow/document';
import type { PortItems } from '@/lib/workflow/run';
import type { ParameterPreview, ParameterRequest } from './preview/preview-parameter';
import type { ParamsRequest, ResolvedParams } from './preview/resolve-params';
import type { ReusePlan } from './retry/reuse-steps';

export interface PreviewRequest {
  workspaceId: string;
  document: WorkflowDocument;
  nodeId: string;
  /** The trigger's items. */
  input: JsonObject[];
  vars: JsonObject;
  /** Stands in for a node that has an effect, which a preview never runs. Null when there is no such data. */
  recordedOutput(nodeId: string): Promise<PortItems | null>;
}

export interface Preview {
  /** Null when no item reaches the node, or when a step fails. */
  output: PortItems | null;
  error: (StepError & { nodeName: string }) | null;
  /** The names of the nodes whose recorded output was used. */
  substituted: string[];
}

export interface NewRun {
  id: string;
  workspaceId: string;
  workflowId: string;
  trigger?: RunTrigger;
}

export interface RetryRequest {
  /** Its row was inserted by this transaction, with the input and the trigger of the run that it retries. */
  run: NewRun;
  /** The id of the run that it retries. */
  from: string;
  /** The person has been told which effects would be repeated, and has agreed. */
  repeatEffects?: boolean;
  /** What it takes over, if that has been worked out in this transaction. */
  plan?: ReusePlan;
}

export interface WebhookRun {
  id: string;
  workspaceId: string;
  workflowId: string;
  version: number;
  environment: string;
  triggerNodeId: string;
  input: Item[];
}

/** What a run has committed. */
export interface Heard {
  status: RunStatus;
  /** What its first Respond node said. */
  answer: Answer | null;
  /** Absent when it has to be read from the database. */
  result?(): Item[];
}

/** A stored run that began in this process. Each gives nothing if the run has left the process by then. */
export interface RunHere {
  /** Once it has answered or ended. */
  answered: Promise<Heard | undefined>;
  ended: Promise<Heard | undefined>;
}

/** What the services ask of the run engine. */
export interface Engine {
  catalogue: ServerCatalogue;
  files: StoredFiles;
  /**
   * Counts and queues a run whose row this transaction inserted: all is committed, or nothing.
   * Throws FORBIDDEN when the organization's allowance is used up, unless another run calls it.
   */
  enqueue(tx: Transaction, run: NewRun): Promise<void>;
  /** Gives a waiting step its value. False when it is not waiting: it was resumed or timed out, or its run has ended. */
  resumeStep(
    tx: Transaction,
    resumed: { runId: string; step: number; value: Json | Item[] | CallResult },
  ): Promise<boolean>;
  /** Pauses a run and those that it called. Requests in flight finish, and no other goes. False when it has ended or is paused. */
  pause(tx: Transaction, run: { id: string }): Promise<boolean>;
  /** Lets a paused run go on, with those that it called. False when it is not paused. */
  resume(tx: Transaction, run: { id: string }): Promise<boolean>;
  /**
   * Like `enqueue`, for a run that takes over an ended run's finished steps, as far as nodes and wiring are unchanged.
   * Throws CONFLICT, naming the nodes, when a finished step that changed an outside system would run again.
   */
  retry(tx: Transaction, request: RetryRequest): Promise<void>;
  /** Returns once a paused run and its calls have nothing in flight, or a moment later, when all of it has left. */
  settle(runId: string): Promise<void>;
  /** Returns once the workflow's triggers have first polled or subscribed, or after a few seconds. */
  awaitFirstChecks(workflow: Pick<NewRun, 'workspaceId' | 'workflowId'>): Promise<void>;
  /** Stops work on a run whose row has been committed as CANCELLED. */
  abort(runId: string): Promise<void>;
  /** Begins a run here and now, and resolves once it is stored. Null when it has left no trace, and belongs in the queue. */
  startHere(run: WebhookRun, callerWaits: boolean): Promise<RunHere | null>;
  /** Runs one node and what it needs, in memory, with no effect and no record. */
  preview(request: PreviewRequest): Promise<Preview>;
  /** Evaluates one parameter for one item, apart from the threads that runs use. */
  previewParameter(request: ParameterRequest): Promise<ParameterPreview>;
  /** Evaluates a stored step's parameters for one of its items, on the same threads. */
  resolveParams(request: ParamsRequest): Promise<ResolvedParams>;
  close(): Promise<void>;
}

/** What may be asked of the engine inside a transaction. */
export type EngineWrites = Pick<
  Engine,
  'catalogue' | 'enqueue' | 'resumeStep' | 'pause' | 'resume' | 'retry'
>;
