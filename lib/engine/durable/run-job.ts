import { shorten } from '@/lib/base/text';
import type { Connector } from '@/lib/platform/connections/connector';
import type { StoredFiles } from '@/lib/platform/files/stored-files';
import { HEAVY_BYTES, rightOfWay } from '@/lib/platform/right-of-way';
import type { Sandbox } from '@/lib/platform/sandbox/sandbox';
import type { Keyring } from '@/lib/platform/vault/keyring';
import type { SecretFinder } from '@/lib/platform/vault/secret-finder';
import { Passwords } from '../run/passwords';
import { connectionsOf, type RunEnvironment } from '../run/run-driver';
import { runWorkflow } from '../run/run-workflow';
import type { RunBudget } from '../step/step-output';
import { storedWaits } from '../waits/stored-waits';
import { JobOver, type StoreServices } from './checkpoints';
import type { NewRun } from './new-run';
import { outlastOutage, StoreFailure } from './outlast-outage';
import type { Job } from './run-queue';
import { claimRun, type StoredRun } from './run-store';
import { storedPaces } from './stored-paces';
import { StoringDriver } from './storing-driver';

const MAX_CAUSE_LENGTH = 300;

export interface JobServices extends StoreServices {
  sandbox: Sandbox;
  connector: Connector;
  files: StoredFiles;
  keyring?: Keyring;
  origin: string;
  budget?: RunBudget;
  /** How much of the run there is to read. */
  storedBytes?: number;
}

/** For the first job of a run that has no row yet. */
export interface Beginning {
  run: NewRun;
  /** Takes the place of what would be read. */
  state: StoredRun;
  seat: Pick<JobServices, 'draining' | 'budget'>;
}

/**
 * Carries a run on from its stored steps, until it ends, has only long waits left or is interrupted.
 * The `steps` rows are the checkpoints: DBOS only sees to it that this is called until it returns.
 * It rejects when the run's state could not be stored.
 */
export async function runJob(job: Job, services: JobServices, beginning?: Beginning): Promise<void> {
  const { db, engine, sandbox, connector, keyring, log, signal, storedBytes = 0 } = services;
  const driver = new StoringDriver(job, services, beginning);
  try {
    const claim = () =>
      rightOfWay.inTurn(
        () => storedBytes > HEAVY_BYTES,
        () => claimRun(db, job),
      );
    const run = beginning?.state ?? (await outlastOutage(claim, signal, log));
    if (!run) return;
    driver.restore(run);
    const place = { workspaceId: job.workspaceId, environment: run.place.environment };
    let vault: Promise<SecretFinder> | undefined;
    const environment: RunEnvironment = {
      vars: run.vars,
      files: services.files.of(job.workspaceId, {
        runId: job.runId,
        persist: (work) => outlastOutage(work, signal, log),
      }),
      readVault: () => (vault ??= outlastOutage(() => connector.vaultFinder(place.workspaceId), signal, log)),
      waits: storedWaits(
        { ...run.place, id: job.runId, callbackKey: run.callbackKey },
        services.origin,
        (query) => outlastOutage(() => query(db), signal, log),
      ),
      paces: storedPaces(db, place, (work) => outlastOutage(work, signal, log)),
      ...connectionsOf(connector, () => place),
      respond: (answer) => driver.respond(answer),
    };
    const sealed = run.sealedPasswords && { ...run.sealedPasswords, ...place, id: run.place.workflowId };
    const passwords = sealed && keyring ? new Passwords(JSON.parse(keyring.open(sealed))) : undefined;
    await driver.end(
      await runWorkflow({
        ...run,
        id: job.runId,
        passwords,
        catalogue: engine.catalogue,
        driver,
        sandbox,
        environment,
        budget: services.budget,
        signal,
      }),
    );
  } catch (error) {
    if (error instanceof JobOver) return;
    // After a cancellation the run takes no more writes, so this hands over only a run that is still open.
    if (signal.aborted) return await driver.handOver();
    log.error({ err: error }, 'A run failed on an internal error');
    await driver.abandon(
      error instanceof StoreFailure
        ? `The run's state could not be stored: ${shorten(error.message, MAX_CAUSE_LENGTH)}`
        : "Flowgrid met an internal error. The server's log has it, under this run's id.",
    );
  } finally {
    driver.close();
  }
}
