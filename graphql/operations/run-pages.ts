import { graphql } from '../tada';

export const RunRow = graphql(`
  fragment RunRow on Run {
    id workflowId workflowName status isTest version startedAt durationMs startedByName channel trigger
    failure { nodeName message }
  }
`);

export const RunListPage = graphql(
  `query RunListPage($workflowId: ID, $status: RunStatus, $since: DateTime, $parentRunId: ID, $limit: Int!, $offset: Int) {
    runs(
      workflowId: $workflowId, status: $status, since: $since, parentRunId: $parentRunId, limit: $limit, offset: $offset
    ) {
      items { ...RunRow }
      nextOffset
    }
  }`,
  [RunRow],
);

export const StepRow = graphql(`
  fragment StepRow on Step {
    number nodeName nodeType status startedAt durationMs logs reused
    failedAttempts { message at }
    error { message }
    inputCounts { count }
    outputCounts { count }
  }
`);

export const RunDetails = graphql(
  `query RunDetails($id: ID!) {
    run(id: $id) { ...RunRow environment parentRunId retryOf retriedAs steps { ...StepRow } }
  }`,
  [RunRow, StepRow],
);

export const StepItems = graphql(`
  query StepItems($runId: ID!, $step: Int!, $side: StepSide!, $port: String, $limit: Int!, $offset: Int!) {
    run(id: $runId) {
      items(step: $step, side: $side, port: $port, limit: $limit, offset: $offset) {
        items { json port index files { key name type size } }
        ports { port count }
        total
        nextOffset
      }
    }
  }
`);

export const StepFile = graphql(`
  query StepFile($runId: ID!, $step: Int!, $side: StepSide!, $port: String!, $index: Int!, $key: String!) {
    run(id: $runId) { fileContent(step: $step, side: $side, port: $port, index: $index, key: $key) }
  }
`);

/** Each field counts from its midnight until now. */
export const WeekOfRuns = graphql(`
  query WeekOfRuns(
    $day1: DateTime!, $day2: DateTime!, $day3: DateTime!, $day4: DateTime!,
    $day5: DateTime!, $day6: DateTime!, $day7: DateTime!
  ) {
    day1: runCounts(since: $day1) { status count }
    day2: runCounts(since: $day2) { status count }
    day3: runCounts(since: $day3) { status count }
    day4: runCounts(since: $day4) { status count }
    day5: runCounts(since: $day5) { status count }
    day6: runCounts(since: $day6) { status count }
    day7: runCounts(since: $day7) { status count }
  }
`);
