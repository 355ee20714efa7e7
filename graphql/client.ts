// The browser's only road to data.

import { QueryClient } from '@tanstack/react-query';
import type { GraphQLFormattedError } from 'graphql';
import { ClientError, GraphQLClient } from 'graphql-request';
import {
  AppError,
  ERROR_CODES,
  type ErrorCode,
  type Needs,
  RateLimitError,
  UnconfirmedError,
  unreachable,
} from '@/lib/base/errors';
import { isJsonObject, parseJson, stringifyJson } from '@/lib/base/json';
import { CHANNEL_HEADER, CONFIRMED_HEADER, IDEMPOTENCY_HEADER } from '@/lib/base/terms/headers';
import type { Channel } from '@/lib/base/terms/statuses';
import { type Attempt, deliver, deliverAct } from '@/lib/browser/delivery';
import type { Intent } from '@/lib/browser/intent';
import { withPasskey } from '@/lib/browser/passkey-question';
import { tabHeaders } from '@/lib/browser/tab-owner';
import { fetchWithin } from '@/lib/browser/time-limit';
import { catalogue } from '@/lib/catalogue/catalogue';
import { AutosaveDraft } from './operations/workflows';
import type { Operation, ResultOf, VariablesOf } from './tada';

export const queryClient = new QueryClient({
  defaultOptions: {
    // Offline, a request should fail and say so rather than wait in silence.
    queries: { retry: false, networkMode: 'always', refetchOnReconnect: true },
  },
});

const REFUSALS: ErrorCode[] = ['UNAUTHENTICATED', 'FORBIDDEN', 'NOT_FOUND'];
const refusalListeners = new Set<(code: ErrorCode) => void>();

/** Hears of every answer that may mean a lost sign-in, role or workspace. Returns the way to stop. */
export function onRefusal(listener: (code: ErrorCode) => void): () => void {
  refusalListeners.add(listener);
  return () => void refusalListeners.delete(listener);
}

/** Above the longest that the server works on a read, and an agent's call waits. */
const READ_LIMIT_MS = 45_000;
/** A write's outcome is told after this long, even if the screen is still behind. */
const CATCH_UP_MS = 10_000;

export async function query<Result, Variables extends object>(
  operation: Operation<Result, Variables>,
  variables: NoInfer<Variables>,
  signal?: AbortSignal,
): Promise<Result> {
  const { kind, name } = describeOperation(operation);
  if (kind !== 'query') throw new Error(`${name} is a ${kind}: send it with mutate().`);
  const result = await send(compose(operation, variables), {}, READ_LIMIT_MS, signal);
  // So whoever is given a document can work on it at once.
  await catalogue.load(nodesIn(result));
  return result;
}

/** The nodes of each document in an answer. None lies deeper than this, though a run's items may. */
function nodesIn(value: unknown, depth = 4): { type: string }[] {
  if (depth < 0 || typeof value !== 'object' || value === null) return [];
  if ('formatVersion' in value && 'nodes' in value && Array.isArray(value.nodes))
    return value.nodes.filter(isJsonObject).map(({ type }) => ({ type: String(type) }));
  return Object.values(value).flatMap((child) => nodesIn(child, depth - 1));
}

/** The writes that put a record into a state, by the verb that their name starts with. */
const SETS_STATE = /^(Activate|Deactivate|Pause|Resume|Rename|Move|Open|Set|Clear|Change|Update|Listen|Stop)/;

interface WriteOptions {
  refresh?: boolean;
  /** For a caller that knows better than `deliverAct` which writes are one. */
  key?: string;
}

/**
 * Makes a write that the person wants, once, and resolves once the data on screen has caught up with it.
 * It rejects with an `UnconfirmedError` if the write may be stored.
 */
export function mutate<Result, Variables extends object>(
  operation: Operation<Result, Variables>,
  variables: NoInfer<Variables>,
  intent: Intent,
  { refresh = true, key }: WriteOptions = {},
): Promise<Result> {
  const write = async (): Promise<Result> => {
    const { name } = describeOperation(operation);
    await intent.authorize(name);
    // An agent's intent authorizes a write only once the person has allowed it in the dialog.
    const confirmed = String(intent.channel !== 'PERSON');
    const request = compose(operation, variables);
    const labels = { [CHANNEL_HEADER]: intent.channel, [CONFIRMED_HEADER]: confirmed };
    const attempt = withPasskey(intent, (assertion) => attemptOf(request, { ...labels, ...assertion }));
    try {
      const result = await deliverAct(stringifyJson([name, variables, request.from]), attempt, {
        key,
        setsState: SETS_STATE.test(name),
      });
      await (refresh ? catchUp() : queryClient.invalidateQueries({ refetchType: 'none' }));
      return result;
    } catch (error) {
      // The record is not, or may no longer be, as the screen shows it.
      if (error instanceof UnconfirmedError) void catchUp();
      else if (error instanceof AppError && ['CONFLICT', 'NOT_FOUND'].includes(error.code)) await catchUp();
      throw error;
    }
  };
  return intent.track(write());
}

function catchUp(): Promise<unknown> {
  const patience = new Promise((resolve) => setTimeout(resolve, CATCH_UP_MS));
  return Promise.race([queryClient.invalidateQueries(), patience]);
}

/** The one write that needs no proof of intent. The server takes it only for a draft that exists. */
export async function autosaveDraft(
  variables: VariablesOf<typeof AutosaveDraft>,
  channel: Channel,
): Promise<ResultOf<typeof AutosaveDraft>> {
  const result = await deliver(attemptOf(compose(AutosaveDraft, variables), { [CHANNEL_HEADER]: channel }));
  await queryClient.invalidateQueries({ refetchType: 'none' });
  return result;
}

export function describeOperation({ definitions }: Pick<Operation, 'definitions'>): {
  kind: string;
  name: string;
} {
  const definition = definitions.find((each) => each.kind === 'OperationDefinition');
  return { kind: definition?.operation ?? 'fragment', name: definition?.name?.value ?? 'Unnamed' };
}

interface Composed<Result, Variables> {
  document: Operation<Result, Variables>;
  variables: Variables;
  /** Whose it is, and for which workspace. Every attempt says the same, whatever the tab has become. */
  from: Record<string, string>;
}

function compose<Result, Variables>(
  document: Operation<Result, Variables>,
  variables: Variables,
): Composed<Result, Variables> {
  return { document, variables, from: tabHeaders() };
}

function attemptOf<Result, Variables extends object>(
  request: Composed<Result, Variables>,
  labels: Record<string, string>,
): Attempt<Result> {
  return (key, limitMs) => send(request, { ...labels, [IDEMPOTENCY_HEADER]: key }, limitMs);
}

async function send<Result, Variables extends object>(
  { document, variables, from }: Composed<Result, Variables>,
  labels: Record<string, string>,
  limitMs: number,
  signal?: AbortSignal,
): Promise<Result> {
  const client = new GraphQLClient(`${location.origin}/api/graphql`, {
    headers: { ...labels, ...from },
    fetch: fetchWithin(limitMs),
    signal,
    // The variables join here, since the client would choke on a wide integer as it words an error.
    jsonSerializer: { parse: parseJson, stringify: (body) => stringifyJson({ ...Object(body), variables }) },
  });
  try {
    return await client.request<Result, object>(document as Operation<Result, object>, {});
  } catch (error) {
    signal?.throwIfAborted();
    const first = error instanceof ClientError ? error.response.errors?.[0] : undefined;
    throw first ? failureFrom(first) : unreachable();
  }
}

/** Also tells those who listen for refusals. */
export function failureFrom({ message, extensions }: GraphQLFormattedError): AppError {
  if (extensions?.code === 'RATE_LIMITED') return new RateLimitError(message);
  const code = ERROR_CODES.find((known) => known === extensions?.code) ?? 'FAILED';
  if (REFUSALS.includes(code)) for (const listener of refusalListeners) listener(code);
  return new AppError(code, message, {
    retryable: extensions?.retryable === true,
    needs: extensions?.needs as Needs,
  });
}
