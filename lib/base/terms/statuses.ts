export const WORKFLOW_STATUSES = ['DRAFT', 'ACTIVE', 'INACTIVE', 'ARCHIVED'] as const;
export type WorkflowStatus = (typeof WORKFLOW_STATUSES)[number];

export const RUN_STATUSES = [
  'QUEUED',
  'RUNNING',
  'WAITING',
  'PAUSED',
  'SUCCEEDED',
  'FAILED',
  'CANCELLED',
] as const;
export type RunStatus = (typeof RUN_STATUSES)[number];

export const STEP_STATUSES = ['RUNNING', 'WAITING', 'SUCCEEDED', 'FAILED', 'CANCELLED', 'SKIPPED'] as const;
export type StepStatus = (typeof STEP_STATUSES)[number];

export function hasFinished({ status }: { status: StepStatus }): boolean {
  return status === 'SUCCEEDED' || status === 'SKIPPED';
}

export function hasEnded(status: RunStatus): boolean {
  return status === 'SUCCEEDED' || status === 'FAILED' || status === 'CANCELLED';
}

export const UNFINISHED = RUN_STATUSES.filter((status) => !hasEnded(status));

/** What started a run. WORKFLOW is a call from another workflow, FAILURE a failed run, POLL a check that found news, and MCP a published tool's call. */
export const RUN_TRIGGERS = ['MANUAL', 'WEBHOOK', 'SCHEDULE', 'WORKFLOW', 'FAILURE', 'POLL', 'MCP'] as const;
export type RunTrigger = (typeof RUN_TRIGGERS)[number];

/** The agents that work in the person's tab. */
export const AGENT_CHANNELS = ['BROWSER_AGENT', 'ASSISTANT'] as const;

/** Who made a change in the person's name. */
export const CHANNELS = ['PERSON', ...AGENT_CHANNELS, 'API_KEY', 'MCP'] as const;
export type Channel = (typeof CHANNELS)[number];

export const CHANNEL_LABELS: Record<Channel, string> = {
  PERSON: 'Person',
  BROWSER_AGENT: 'Browser agent',
  ASSISTANT: 'Assistant',
  API_KEY: 'API key',
  MCP: 'MCP client',
};

export const DEFAULT_ENVIRONMENT = 'production';

/** What became of times when a trigger could not start a run. REFUSED is by the run allowance, and WAITED for its last run. */
export const MISS_OUTCOMES = ['CAUGHT_UP', 'SKIPPED', 'REFUSED', 'WAITED'] as const;
export type MissOutcome = (typeof MISS_OUTCOMES)[number];

export const MOST_MISSES_COUNTED = 1_000;
