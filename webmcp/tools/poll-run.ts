const POLL_MS = 150;

/** For a call that started the run: that has used some of its time, and the run's id must not be lost. */
export const LONGEST_WAIT_SECONDS = 20;

/** Reads a run until it has ended or started to wait, or the time is up. */
export async function pollRun<Run extends { status: string }>(
  read: () => Promise<Run>,
  seconds: number,
): Promise<Run> {
  const until = Date.now() + seconds * 1000;
  for (;;) {
    const run = await read();
    if ((run.status !== 'QUEUED' && run.status !== 'RUNNING') || Date.now() >= until) return run;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}
