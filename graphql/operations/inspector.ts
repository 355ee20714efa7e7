import { graphql } from '../tada';

/** Its variable is not called `id`, or `useRunUpdates` would fetch the unchanging document at every step. */
export const RunGraphDocument = graphql(`
  query RunGraphDocument($run: ID!) {
    run(id: $run) { document }
  }
`);

export const RunFailedStep = graphql(`
  query RunFailedStep($run: ID!) {
    run(id: $run) {
      failedStep {
        step { number nodeType error { param } }
        item itemIndex itemCount
        origins { step nodeName fields }
        params { values expressions unresolved }
      }
    }
  }
`);

export const ItemTrace = graphql(`
  query ItemTrace($runId: ID!, $step: Int!, $side: StepSide!, $port: String!, $index: Int!, $through: [Int!]) {
    run(id: $runId) {
      trace(step: $step, side: $side, port: $port, index: $index, through: $through) {
        items { step side port index nodeName nodeType preview gathered { count followed } }
        isCut
      }
    }
  }
`);

export const OneItem = graphql(`
  query OneItem($runId: ID!, $step: Int!, $side: StepSide!, $port: String!, $index: Int!) {
    run(id: $runId) { items(step: $step, side: $side, port: $port, offset: $index, limit: 1) { items { json } } }
  }
`);

export const DebugPins = graphql(`
  query DebugPins($id: ID!) {
    run(id: $id) { debugPins { nodeId nodeName items refusal } }
  }
`);

export const WorkflowChoices = graphql(`
  query WorkflowChoices($query: String) {
    workflows(query: $query, limit: 20) { items { id name } total }
  }
`);

export const WorkflowTitle = graphql(`
  query WorkflowTitle($id: ID!) {
    workflow(id: $id) { name }
  }
`);

export const EnvironmentChoices = graphql(`
  query EnvironmentChoices {
    environments { name }
  }
`);
