import { setTimeout as sleep } from 'node:timers/promises';
import { plural } from '@/lib/base/text';
import type { Traffic } from '@/lib/node-kit/abilities/network';
import { MAX_RETRY_DELAY_SECONDS } from '@/lib/node-kit/settings';
import { HEAVY_BYTES, rightOfWay } from '@/lib/platform/right-of-way';
import type { WorkflowNode } from '@/lib/workflow/document';
import { deferred } from '../run/deferred';
import type { RunEnvironment, RunRequest } from '../run/run-driver';
import { Pacer } from './pacer';
import type { StepTry } from './step-at-work';
import { Throttle } from './throttle';

const TOO_MANY_REQUESTS = 429;
/** What a service, or the proxy before it, says when it has more than it can do. */
const OVERLOADED = [502, 503, 504];
/** A quota is mostly counted by the minute, so a burst can be the cause of refusals for that long. */
const BURST_TELLS_FOR_MS = 60_000;
const PAUSE_MS = { least: 100, most: 15_000 };
const LARGE_ANSWERS_AT_ONCE = 4;

/** For each run, when each host last had several of its requests at once. A later step may meet the result. */
const bursts = new WeakMap<RunEnvironment, Map<string, number>>();

/** What the requests of a step have in common. */
export class StepTraffic {
  readonly throttle = new Throttle();
  readonly #pacer: Pacer;
  readonly #burstAt: Map<string, number>;
  readonly #waitingForRoom: (() => void)[] = [];
  #largeAnswers = 0;
  /** How many are out, by host. */
  readonly #requests = new Map<string, number>();
  /** The service has asked for no request before then. */
  #quietUntil = 0;

  constructor(run: RunRequest, node: WorkflowNode) {
    const { environment } = run;
    this.#pacer = new Pacer(run, node);
    this.#burstAt = bursts.get(environment) ?? new Map();
    bursts.set(environment, this.#burstAt);
  }

  /** For the requests that an item sends through a connection. */
  of(work: StepTry, connection: string): Traffic {
    return {
      send: async (host, request) => {
        await this.keepPace(work, connection);
        return this.#watch(host, request);
      },
      backOff: (refusal) => this.#backOff(work, refusal),
      roomForLargeAnswer: () => work.limit.except(() => this.#room()),
      roomToParse: (bytes) =>
        work.limit.except(async () => {
          await work.run.budget?.expect?.(bytes);
          await rightOfWay.giveWay(() => bytes > HEAVY_BYTES);
        }),
    };
  }

  /** Returns when the next request is due. */
  async keepPace({ turn, limit, gate }: StepTry, connection: string): Promise<void> {
    const paces = await this.#pacer.pacesOf(connection);
    if (turn.hasSent && (paces.length > 0 || this.#isQuiet)) {
      // Its earlier request has no record yet, so it stays in flight, and goes before those that are not.
      await limit.except(() => this.#quiet(limit.signal).then(() => this.#pacer.take(paces, limit.signal)));
    } else if (paces.length > 0 || this.#isQuiet) {
      await turn.standAside(limit, () =>
        this.#pacer.inTurn(paces, gate.halted, () => this.#quiet(gate.halted)),
      );
    }
    turn.hasSent = true;
  }

  /** Resolves to whether an item that came to grief beside others now has the service to itself, to try again. */
  async retreat({ turn, limit }: Pick<StepTry, 'turn' | 'limit'>): Promise<boolean> {
    if (!turn.seat?.isShared) return false;
    const isAlone = this.throttle.retreat(turn.seat);
    await turn.standAside(limit, () => isAlone);
    return true;
  }

  get #isQuiet(): boolean {
    return this.#quietUntil > Date.now();
  }

  async #quiet(signal: AbortSignal): Promise<void> {
    while (this.#isQuiet) await sleep(this.#quietUntil - Date.now(), undefined, { signal });
  }

  async #watch<Answer extends { status: number }>(
    host: string,
    request: () => Promise<Answer>,
  ): Promise<Answer> {
    const startedAt = Date.now();
    const count = (more: number) => this.#requests.set(host, (this.#requests.get(host) ?? 0) + more);
    if (this.#requests.get(host)) this.#burstAt.set(host, startedAt);
    count(1);
    const answer = await request().finally(() => count(-1));
    if (answer.status < 400) this.throttle.answered(Date.now() - startedAt);
    return answer;
  }

  async #backOff(
    work: StepTry,
    { host, status, seconds }: Parameters<Traffic['backOff']>[0],
  ): Promise<boolean> {
    const { turn, gate } = work;
    const log = (next: string) =>
      turn.log(`Item ${turn.range.first + 1}: ${host} answered ${status}. ${next}`);
    if (status !== TOO_MANY_REQUESTS && seconds === undefined) {
      if (!gate.isHarmless || !OVERLOADED.includes(status) || !turn.seat?.isShared) return false;
      log('Trying again with no other request beside it.');
      return this.retreat(work);
    }
    const sinceBurst = Date.now() - (this.#burstAt.get(host) ?? 0);
    if (sinceBurst > BURST_TELLS_FOR_MS || (seconds ?? 0) > MAX_RETRY_DELAY_SECONDS) return false;
    // Unless the service names a time, each pause is as long as all before it.
    const pauseMs = seconds ? seconds * 1000 : Math.min(Math.max(sinceBurst, PAUSE_MS.least), PAUSE_MS.most);
    this.#quietUntil = Math.max(this.#quietUntil, Date.now() + pauseMs);
    log(`Slowing down, and trying again in ${plural(Math.ceil(pauseMs / 100) / 10, 'second')}.`);
    turn.hasSent = false;
    await this.retreat(work);
    return true;
  }

  /** Resolves to the function that gives the room back. */
  async #room(): Promise<() => void> {
    if (this.#largeAnswers++ >= LARGE_ANSWERS_AT_ONCE) {
      const { promise, resolve } = deferred();
      this.#waitingForRoom.push(resolve);
      await promise;
    }
    return () => {
      this.#largeAnswers--;
      this.#waitingForRoom.shift()?.();
    };
  }
}
