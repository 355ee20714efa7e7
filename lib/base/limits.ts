export const MEGABYTE = 1024 * 1024;

export const MAX_CALL_DEPTH = 10;
export const MAX_CALLS_PER_FAMILY = 1_000_000;
/** Calls of a workflow that is among its own callers. It is what stops a runaway that spreads in breadth. */
export const MAX_SELF_CALLS_PER_FAMILY = 5_000;
export const MAX_STEPS_PER_RUN = 1_000_000;
/** Leaves out a Loop's earlier rounds, since a Loop ends by itself. So it is what stops a runaway cycle. */
export const MAX_STEPS_WITHOUT_ROUNDS = 10_000;
/** Part of how steps are numbered, so a change would upset the runs that are under way. */
export const MAX_OVERLAPPING_STEPS = 32;
export const MAX_ATTEMPTS_KEPT = 100;
export const MAX_REPEATS_KEPT = 1_000;
export const MAX_ITEMS_PER_STEP = 250_000;
/** Sizes are those of the items as JSON. */
export const MAX_BYTES_PER_STEP = 64 * MEGABYTE;
export const MAX_BYTES_PER_RUN = 256 * MEGABYTE;
export const MAX_RESPONSE_BYTES = 32 * MEGABYTE;

export const DEFAULT_MAX_FILE_BYTES = 10_240 * MEGABYTE;
/** For what must have all of a file in memory. */
export const MAX_WHOLE_FILE_BYTES = 64 * MEGABYTE;

export const MAX_WEBHOOK_BODY_BYTES = 16 * MEGABYTE;
export const MAX_SHOWN_ANSWER_BYTES = 100_000;
export const TEST_LISTEN_SECONDS = 120;
/** The defaults, for each web process. Both are many times what one serves in the benchmarks. */
export const REQUESTS_PER_MINUTE = { webhook: 300_000, workspace: 600_000 };

export const SANDBOX_SECONDS = 10;
export const SANDBOX_BYTES = 256 * MEGABYTE;
export const MAX_LOG_LINES = 200;
export const MAX_LOG_LINE_LENGTH = 2_000;

/** For one CSV, XML, HTML or Markdown document. */
export const CONVERSION_SECONDS = 30;
export const CONVERSION_BYTES = 512 * MEGABYTE;

export const PREVIEW_SECONDS = 20;
export const PARAMETER_PREVIEW_SECONDS = 5;

/** For one output of an app, and for a tool's result. */
export const MAX_APP_OUTPUT_BYTES = 2 * MEGABYTE;
/** How often a recomputation runs while Update Inputs keep changing values. */
export const MAX_APP_ROUNDS = 6;
/** For each person, in each process. */
export const APP_COMPUTATIONS_PER_MINUTE = 1_200;
export const APP_COMPUTATIONS_AT_ONCE = 12;

/** For each environment of a workspace. */
export const MAX_PUBLISHED_TOOLS = 200;
/** Of a published tool's arguments, and of the result in one answer, in characters of JSON. */
export const MAX_TOOL_ARGUMENTS_LENGTH = 1_000_000;
export const MAX_TOOL_ANSWER_LENGTH = 50_000;
/** The official MCP client gives up after 60, and would then not learn the run's id. */
export const TOOL_WAIT_SECONDS = { usual: 25, most: 50 };

export function megabytes(bytes: number): string {
  return `${bytes / MEGABYTE} MB`;
}

/** How long one request looks for a value in runs, and how much of a run it reads. Bytes are estimates. */
export const RUN_SEARCH = {
  seconds: 2,
  stepsPerRun: 5_000,
  bytesPerStep: 8 * MEGABYTE,
  bytesPerRun: 32 * MEGABYTE,
};

export const MAX_PREVIEW_LENGTH = 2_000;

export const MAX_PAGE_SIZE = 200;
