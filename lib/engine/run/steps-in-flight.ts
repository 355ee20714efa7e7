import { setMaxListeners } from 'node:events';
import { orAbort } from '@/lib/base/or-abort';
import { hasFinished } from '@/lib/base/terms/statuses';
import type { RunFailure, Step } from '@/lib/workflow/run';
import { runStep } from '../step/run-step';
import type { StepRequest } from '../step/step-at-work';
import { deferred } from './deferred';
import type { RunDriver, RunRequest } from './run-driver';

type Finished = Pick<Step, 'number' | 'nodeName' | 'output'>;

/** The steps of one run that have started and whose items have not been passed on. */
export class StepsInFlight {
  readonly #run: RunRequest;
  readonly #stop = new AbortController();
  readonly #failed = new AbortController();
  /** As the run's signal, but it also tells of a failure, which lets writes in flight finish. */
  readonly #halted: AbortSignal;
  readonly #working = new Set<Promise<unknown>>();
  readonly #finishedEarly = new Map<number, Finished>();
  #passedOn = 0;
  #nextPlace: number;
  #failure: RunFailure | undefined;
  #change = deferred<void>();

  constructor(run: RunRequest) {
    this.#run = { ...run, signal: AbortSignal.any([run.signal, this.#stop.signal]) };
    this.#halted = AbortSignal.any([run.signal, this.#stop.signal, this.#failed.signal]);
    setMaxListeners(0, this.#run.signal, this.#halted);
    this.#nextPlace =
      run.past?.filter((step) => step && hasFinished(step) && step.finishOrder !== null).length ?? 0;
  }

  /** Why a step failed, if one has. Throws when the run was aborted or met an error that is no step's fault. */
  failure(): RunFailure | undefined {
    if (!this.#failure) this.#run.signal.throwIfAborted();
    return this.#failure;
  }

  /** Resolves to the finished step, or to null as soon as it has an effect or waits, and so lets others go on. */
  start(request: StepRequest): Promise<Finished | null> {
    const { driver, past = [], outlivesFailures } = this.#run;
    const signal = this.#halted;
    const started = deferred<Finished | null>();
    let overlaps = false;
    const letOthersGo = () => {
      overlaps = true;
      started.resolve(null);
    };
    async function whileOthersGo<T>(work: () => Promise<T>): Promise<T> {
      signal.throwIfAborted();
      letOthersGo();
      return orAbort(work(), signal);
    }
    // A step that was left unfinished was in flight when the later ones were numbered.
    if (request.number < past.length) letOthersGo();

    const waitForAnswer = driver.waitForAnswer?.bind(driver);
    const { effects } = driver;
    const watched: RunDriver = {
      beforeEffect: (step, node) => whileOthersGo(() => driver.beforeEffect(step, node)),
      waitUntil: (step, until) => whileOthersGo(() => driver.waitUntil(step, until, signal)),
      waitForAnswer: waitForAnswer && ((step, options) => whileOthersGo(() => waitForAnswer(step, options))),
      effects: effects && { ...effects, hold: (step) => whileOthersGo(() => effects.hold(step)) },
      onStart: driver.onStart?.bind(driver),
      remember: driver.remember?.bind(driver),
      hasWaited: driver.hasWaited?.bind(driver),
      afterStep: async (step, options) => {
        const error = outlivesFailures ? null : step.error;
        if (error) this.#fail({ nodeId: step.nodeId, nodeName: step.nodeName, message: error.message });
        const finishOrder = overlaps && !error ? this.#nextPlace++ : null;
        await driver.afterStep({ ...step, finishOrder }, options);
        if (finishOrder !== null) this.queue(finishOrder, step);
        else if (!error) started.resolve(step);
      },
    };
    const work = runStep({ ...this.#run, driver: watched }, request, signal)
      .catch((error) => this.#failure || this.#stop.abort(error))
      .finally(() => {
        this.#working.delete(work);
        started.resolve(null);
        this.#change.resolve();
      });
    this.#working.add(work);
    return started.promise;
  }

  queue(finishOrder: number, finished: Finished): void {
    this.#finishedEarly.set(finishOrder, finished);
  }

  nextFinished(): Finished | undefined {
    const finished = this.#finishedEarly.get(this.#passedOn);
    if (finished) this.#finishedEarly.delete(this.#passedOn++);
    return finished;
  }

  /** Returns when the run may be able to go on. */
  async stall(): Promise<void> {
    const { driver } = this.#run;
    this.#change = deferred();
    const change = this.#change.promise;
    await (driver.stall ? driver.stall(this.#working.size, change) : change).catch((error) => {
      if (!this.#failure) throw error;
    });
  }

  /** Returns when no step is at work. After a failure, that is once the writes in flight have been answered. */
  async close(): Promise<void> {
    if (!this.#failure) this.#stop.abort();
    await Promise.all(this.#working);
  }

  #fail(failure: RunFailure): void {
    this.#failure ??= failure;
    this.#failed.abort();
  }
}
