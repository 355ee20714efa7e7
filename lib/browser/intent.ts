import { AppError } from '@/lib/base/errors';
import type { Channel } from '@/lib/base/terms/statuses';

/**
 * Who is behind what a handler is about to do. Take it with `captureIntent` as the handler starts and
 * pass it along: `mutate` sends nothing without it.
 */
export interface Intent {
  readonly channel: Channel;
  /** Resolves once the person is known to want this write, and rejects when they are not. */
  authorize(operation: string): Promise<void>;
  /** Lets an agent's call wait for work that its action started, and report that work's failure. */
  track<T>(work: Promise<T>): Promise<T>;
  /** For a question that a write raises. An agent's call does not count that time, and its end is the `signal`. */
  awaitPerson<T>(ask: (signal?: AbortSignal) => Promise<T>): Promise<T>;
}

const byGesture: Intent = {
  channel: 'PERSON',
  authorize: async () => {},
  track: (work) => work,
  awaitPerson: (ask) => ask(),
};

const byScript: Intent = {
  ...byGesture,
  authorize: async () => {
    throw new AppError('NEEDS_USER', 'Nothing was changed: this needs a real click or key press.');
  },
};

let agentIntent: Intent | null = null;
let lastGesture: Event | null = null;

// Scripts can cause trusted submit, input and focus events, but none of these.
for (const type of ['click', 'pointerup', 'keydown']) {
  globalThis.document?.defaultView?.addEventListener(
    type,
    (event) => {
      if (event.isTrusted) lastGesture = event;
    },
    { capture: true },
  );
}

/** Reads the call stack, never the clock: a gesture counts only while the browser is dispatching it. */
export function captureIntent(): Intent {
  if (agentIntent) return agentIntent;
  return lastGesture && lastGesture.eventPhase !== Event.NONE ? byGesture : byScript;
}

/** For what no approval can hand to an agent. */
export function requireGesture(intent: Intent): void {
  if (intent !== byGesture) throw new AppError('NEEDS_USER', 'This needs your own click or key press.');
}

/** Handlers that `dispatch` sets off, and nothing after it, capture this agent's intent. */
export function actAs<T>(intent: Intent, dispatch: () => T): T {
  const outer = agentIntent;
  agentIntent = intent;
  try {
    return dispatch();
  } finally {
    agentIntent = outer;
  }
}
