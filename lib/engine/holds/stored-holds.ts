import { openApproval } from './approvals';
import { awaitCallback, callbackPath } from './callbacks';
import { startCall } from './calls';
import type { HeldRun } from './held-run';
import type { Holds } from './holds';

/** `origin` is the address at which outside systems reach Flowgrid. */
export function storedHolds(run: HeldRun, origin: string): Holds {
  return {
    approval: (request) => ({ until: request.deadline, onPark: (tx) => openApproval(tx, run, request) }),
    callback: (wait) => ({ until: wait.until, onPark: (tx, engine) => awaitCallback(tx, engine, run, wait) }),
    call: (call) => ({ onPark: (tx, engine) => startCall(tx, engine, run, call) }),
    callbackUrl: (slot) => new URL(callbackPath(run, slot), origin).href,
  };
}
