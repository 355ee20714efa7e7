// What a folder's `trigger.server.ts` gives. A trigger by the clock, as a tool or by an event needs none.

import type { IncomingHttpHeaders } from 'node:http';
import { type Json, type JsonObject, stringifyJson } from '@/lib/base/json';
import type { Network } from '../abilities/network';
import type { Answer } from '../answer';
import type { NodeDefinition } from '../define-node';
import type { NodeContext, ParamsOf } from '../executor';
import type { Files, Item } from '../items';

/** To fail in words that the workflow's author reads, throw a `StepFailure`. */
export interface TriggerContext<Definition extends NodeDefinition = NodeDefinition>
  extends Pick<NodeContext<unknown>, 'files' | 'formats' | 'mask' | 'signal'> {
  network: Network;
  params: ParamsOf<Definition>;
}

interface Sampled<Definition extends NodeDefinition> {
  /** Real items for a test run. Left out, a polling trigger gives the last few of a first poll. */
  sample?(context: TriggerContext<Definition>): Promise<Item[]>;
}

export interface PolledItem extends Pick<Item, 'json' | 'files'> {
  /** What tells it from the others. It is dropped if any of them has come before. */
  keys: string[];
  /** Left out, it is new unless this is the first poll. One that is not new is only remembered. */
  isNew?: boolean;
}

export interface Polled {
  /** Oldest first. Those that are new start one run together. */
  items: PolledItem[];
  /** Stored with that run, and given to the next poll. */
  cursor: JsonObject;
  /** The next poll need not wait for the interval. */
  hasMore?: boolean;
}

export interface PollingTrigger<Definition extends NodeDefinition = NodeDefinition>
  extends Sampled<Definition> {
  /**
   * Changes nothing at the service, since its result may be thrown away. `cursor` is null the first time.
   * `since` is when the last good poll began, or else the moment of activation.
   */
  poll(cursor: JsonObject | null, context: TriggerContext<Definition> & { since: Date }): Promise<Polled>;
}

export interface IncomingRequest {
  method: string;
  path: string;
  pathParams: Record<string, string>;
  query: URLSearchParams;
  /** Once it is verified, they hold no sign-in and no proof. */
  headers: IncomingHttpHeaders;
  /** The caller's IP address. */
  address: string;
  /** The body as it was sent, of at most 16 MB. Ask for it before `content`, which streams what is not yet read. */
  bytes(): Promise<Buffer>;
  /**
   * The body as its type says, with its files stored. Call it once, in `toItems`.
   * It takes the Webhook node's `keepBody`, `fileKey` and `likeN8n`.
   */
  content(options?: JsonObject): Promise<{ body: Json; files?: Files }>;
  /** Whether it carries this connection's credential or, with `signature`, an HMAC of the body made with it. */
  proves(connection: string, signature?: { header: string; algorithm: string }): Promise<boolean>;
}

/** Kept encrypted. */
export interface Subscription {
  /** Where the service is to send its events. No other subscription has it. */
  url: string;
  /** Random, for the service to sign with. */
  secret: string;
  /** What `subscribe` gave. Null while no answer of it is stored, though the service may have acted. */
  state: JsonObject | null;
}

export type RequestContext<Definition extends NodeDefinition = NodeDefinition> =
  TriggerContext<Definition> & { subscription?: Subscription };

/** Requests with one `key` start one run. With `answer`, as for a handshake, or with no items, none starts. */
export type Received = { items: Item[]; key?: string } | { answer: Answer };

/** How far the run is when its caller is answered, which follows from what the trigger `awaits`. */
export type Outcome =
  | { stage: 'stored'; runId: string }
  | { stage: 'responded'; answer: Answer }
  | { stage: 'ended'; result: Item[] };

export interface RequestTrigger<Definition extends NodeDefinition = NodeDefinition>
  extends Sampled<Definition> {
  /** Throws a `Refusal` for a caller that may not start a run. */
  verify(request: IncomingRequest, context: RequestContext<Definition>): Promise<void>;
  toItems(request: IncomingRequest, context: RequestContext<Definition>): Promise<Received>;
  /** Left out, the caller gets a Respond node's answer, or else an empty 200. */
  answer?(outcome: Outcome, params: ParamsOf<Definition>): Answer;
  /** Is called again after a failure, a crash or at `renewAt`, so it first looks for one with this `url`. */
  subscribe?(
    subscription: Subscription,
    context: TriggerContext<Definition>,
  ): Promise<{ state: JsonObject; renewAt?: Date }>;
  /** One that is not there, or no longer, is no failure. */
  unsubscribe?(subscription: Subscription, context: TriggerContext<Definition>): Promise<void>;
}

/** A request that starts no run, or gets no answer from it. The message is for the caller, who may be anyone. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
  readonly status: number;
  readonly headers: Record<string, string>;

  constructor(status: number, message: string, headers: Record<string, string> = {}) {
    super(message);
    this.status = status;
    this.headers = headers;
  }
}

export function emptyAnswer(status: number): Answer {
  return { status, headers: [], base64: '' };
}

export function jsonAnswer(status: number, body: Json, headers: Record<string, string> = {}): Answer {
  return {
    status,
    headers: Object.entries({ 'content-type': 'application/json', ...headers }),
    base64: Buffer.from(stringifyJson(body)).toString('base64'),
  };
}

/** A name that comes more than once gets an array. */
export function fieldsOf(entries: Iterable<[string, string]>): JsonObject {
  const byName = new Map<string, string[]>();
  for (const [name, value] of entries) if (!byName.get(name)?.push(value)) byName.set(name, [value]);
  return Object.fromEntries(
    [...byName].map(([name, values]) => [name, values.length > 1 ? values : (values[0] ?? '')]),
  );
}
