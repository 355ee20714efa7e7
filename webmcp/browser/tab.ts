// Tools as they run in a browser tab, for every agent in it.

import { mutate, onRefusal, query } from '@/graphql/client';
import { concealOrGuess } from '@/graphql/conceal';
import { ToolViewer } from '@/graphql/operations/tools';
import { AppError } from '@/lib/base/errors';
import { requirePermission } from '@/lib/base/terms/permissions';
import type { ToolResult } from '@/lib/base/terms/tools';
import { passkeyQuestion } from '@/lib/browser/passkey-question';
import type { Tool } from '../define-tool';
import { askPerson, busyAsking, cancelQuestionOnLeaving, openQuestion } from '../gate/confirmation';
import type { Host } from '../host';
import { type Caller, invoke } from '../invoke';
import { mountedCanvas } from '../page/canvas';
import { whenIdle } from '../page/settle';
import { mountedShell, requireShell, type Shell } from '../page/shell';
import type { Answer } from '../result';
import { SHELL_TOOLS } from '../shell-tools';
import { Turns } from '../turns';
import { onThisPage } from '../ui/act';
import { activityLog, recordCall } from './activity';
import { ToolMirror } from './model-context';
import { pauseSwitch } from './pause';
import { type Scene, withWhatOpened } from './what-opened';

/** What a published app adds to the tab's tools. */
interface AppOffer {
  /** What an agent that has just opened it needs first. */
  introduce(): Answer;
  tools(): Tool[];
  /** Throws when they may no longer be used. */
  admit(signal: AbortSignal): Promise<void>;
}

const turns = new Turns();
const callsInFlight = new Set<AbortController>();
const mirror = new ToolMirror((tool, input, signal) =>
  invokeInTab(tool, input, { channel: 'BROWSER_AGENT', signal }),
);

let wasFoundSignedOut = false;
let usesWebmcp = false;
let appOffer: AppOffer | null = null;

const PAUSED = 'The person has paused agents in this tab.';

const host: Host = {
  query,
  mutate,
  conceal: concealOrGuess,
  record: recordCall,

  async admit(tool, signal) {
    requireShell();
    if (pauseSwitch.getState().paused) throw new AppError('NEEDS_USER', `${PAUSED} Ask them to resume.`);
    // The server checks the calls that reach it, and canvas edits need no connection.
    if (tool.needs === 'page' || tool.needs === 'app' || wasFoundSignedOut) await checkViewer(tool, signal);
    // "The newest saved version" should hold the edits that were just made.
    if (tool.effect === 'consequential') await mountedCanvas.getState()?.finishAutosave();
  },

  async inTurn(work, signal) {
    if (openQuestion.getState() || passkeyQuestion.getState()) throw busyAsking();
    return turns.take(work, signal);
  },

  ask(proposal, channel, signal) {
    // Otherwise each would put up its dialog as the last one closes, under the person's finger.
    turns.refuseWaiting(busyAsking());
    return askPerson(proposal, channel, signal);
  },

  watch() {
    const before = sceneNow();
    return async (answer, call) => {
      await whenIdle(call.signal);
      publish();
      await mirror.whenRegistered();
      return withWhatOpened(answer, before, sceneNow(), call);
    };
  },

  proposeWrite: (operation) => ({
    action: operation.replace(/\B[A-Z]/g, ' $&').toLowerCase(),
    record: onThisPage(),
    facts: [{ label: 'Effect', lines: ['This changes stored data.'] }],
    revision: location.href,
  }),
};

/** With no connection the page can still be read and operated, as it can by the person. */
async function checkViewer(tool: Tool, signal: AbortSignal): Promise<void> {
  try {
    const { viewer } = await query(ToolViewer, {}, signal);
    wasFoundSignedOut = false;
    await requireShell().followRole(viewer.role);
    requirePermission(viewer.role, tool.permission);
    if (tool.needs === 'app') await appOffer?.admit(signal);
  } catch (error) {
    if (!(error instanceof AppError && error.code === 'FAILED')) throw error;
  }
}

function sceneNow(): Scene {
  return {
    path: location.pathname,
    tools: availableTools().map(({ name }) => name),
    canvas: mountedCanvas.getState(),
    app: appOffer,
  };
}

export function availableTools(): Tool[] {
  if (!mountedShell.getState() || pauseSwitch.getState().paused) return [];
  const ofShell = SHELL_TOOLS.filter((tool) => tool.needs !== 'canvas' || mountedCanvas.getState());
  return [...ofShell, ...(appOffer?.tools() ?? [])];
}

/** Brings the browser's list of tools up to date. */
export function publish(): void {
  mirror.offer(usesWebmcp ? availableTools() : []);
}

/** Call the result to withdraw the offer. */
export function offerAppTools(offer: AppOffer): () => void {
  appOffer = offer;
  publish();
  return () => {
    if (appOffer === offer) appOffer = null;
    cancelQuestionOnLeaving();
    publish();
  };
}

export async function invokeInTab(
  tool: Tool,
  input: unknown,
  { signal, ...caller }: Caller,
): Promise<ToolResult> {
  const stop = new AbortController();
  callsInFlight.add(stop);
  const result = await invoke(host, tool, input, {
    ...caller,
    signal: AbortSignal.any([stop.signal, ...(signal ? [signal] : [])]),
  });
  callsInFlight.delete(stop);
  return result;
}

/** Makes tools available for as long as someone is signed in. Call the result to withdraw them. */
export function openTools(shell: Shell, { webmcp }: { webmcp: boolean }): () => void {
  usesWebmcp = webmcp;
  const subscriptions = [
    onRefusal((code) => {
      if (code === 'UNAUTHENTICATED') wasFoundSignedOut = true;
    }),
    mountedCanvas.subscribe((_, previous) => {
      if (previous) cancelQuestionOnLeaving();
      publish();
    }),
    pauseSwitch.subscribe(({ paused }) => {
      if (paused) for (const call of callsInFlight) call.abort(new AppError('CANCELLED', PAUSED));
      publish();
    }),
  ];
  mountedShell.setState(shell, true);
  publish();

  return () => {
    for (const unsubscribe of subscriptions) unsubscribe();
    cancelQuestionOnLeaving();
    mountedShell.setState(null, true);
    activityLog.setState([], true);
    publish();
  };
}
