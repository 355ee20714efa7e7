import type { Wait } from '../waits/wait-store';

interface IdleStep {
  until: number;
  wait?: Wait;
  /** The job stays for its answer until then, at the least. */
  awaitedUntil: number;
  release(): void;
}

/** The steps of a job that do nothing until a time, an answer, or the end of a pause. */
export class IdleSteps {
  readonly #steps = new Set<IdleStep>();
  readonly #isAnswered: (wait: Wait) => boolean;

  constructor(isAnswered: (wait: Wait) => boolean) {
    this.#isAnswered = isAnswered;
  }

  get count(): number {
    return this.#steps.size;
  }

  get waits(): Wait[] {
    return [...this.#steps].flatMap(({ wait }) => wait ?? []);
  }

  get soonest(): number {
    return Math.min(...[...this.#steps].map(({ until }) => until));
  }

  get awaitedUntil(): number {
    return Math.max(...[...this.#steps].map(({ awaitedUntil }) => awaitedUntil));
  }

  get isAnyOver(): boolean {
    return this.#over().length > 0;
  }

  /** Resolves when `releaseOver` finds its wait over. */
  add(until: number, wait: Wait | undefined, patienceMs: number): Promise<void> {
    return new Promise((release) =>
      this.#steps.add({ until, wait, awaitedUntil: Date.now() + patienceMs, release }),
    );
  }

  /** Says whether any step's wait was over. */
  releaseOver(): boolean {
    const over = this.#over();
    for (const step of over) if (this.#steps.delete(step)) step.release();
    return over.length > 0;
  }

  losePatience(): void {
    for (const step of this.#steps) step.awaitedUntil = 0;
  }

  #over(): IdleStep[] {
    return [...this.#steps].filter(({ until, wait }) =>
      wait ? this.#isAnswered(wait) : until <= Date.now(),
    );
  }
}
