import { graphql } from '../tada';

export const RunRow = graphql(`
  fragment RunRow on Run {
    id workflowId workflowName status isTest version startedAt durationMs startedByName channel trigger environment
    failure { nodeId nodeName message }
  }
`);

export const RunListPage = graphql(
  `query RunListPage(
    $workflowId: ID, $status: RunStatus, $since: DateTime, $until: DateTime, $error: String,
    $environment: String, $isTest: Boolean, $parentRunId: ID, $limit: Int!, $offset: Int
  ) {
    runs(
      workflowId: $workflowId, status: $status, since: $since, until: $until, error: $error,
      environment: $environment, isTest: $isTest, parentRunId: $parentRunId, limit: $limit, offset: $offset
    ) {
      items { ...RunRow }
      nextOffset
    }
  }`,
  [RunRow],
);

export const StepRow = graphql(`
  fragment StepRow on Step {
    number nodeId nodeName nodeType status startedAt durationMs logs reused pinned
    itemsDone repeats { first count }
    failedAttempts { message itemIndex at startedAt retriedAt }
    error { message param itemIndex }
    inputCounts { port count }
    outputCounts { port count }
  }
`);

export const NodeRow = graphql(`
  fragment NodeRow on NodeTotal {
    nodeId nodeType stepCount lastStep status durationMs pinned
    outputCounts { port count }
  }
`);

/** A run's page has so many steps at a time. */
export const STEPS_SHOWN = 1_000;

export const RunDetails = graphql(
  `query RunDetails($id: ID!, $limit: Int!) {
    run(id: $id) {
      ...RunRow parentRunId isAwaited retryOf retriedAs
      nodeTotals { ...NodeRow }
      steps(limit: $limit) { ...StepRow }
    }
  }`,
  [RunRow, NodeRow, StepRow],
);

export const RunSteps = graphql(
  `query RunSteps($id: ID!, $from: Int!, $limit: Int!) {
    run(id: $id) { steps(from: $from, limit: $limit) { ...StepRow } }
  }`,
  [StepRow],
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
    run(id: $runId) { filePath(step: $step, side: $side, port: $port, index: $index, key: $key) }
  }
`);

export const StepAnswer = graphql(`
  query StepAnswer($id: ID!, $step: Int!) {
    run(id: $id) { answer(step: $step) { status headers body size } }
  }
`);
