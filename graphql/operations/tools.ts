import { graphql } from '../tada';

export const ToolViewer = graphql(`
  query ToolViewer {
    viewer { role organization { id name } workspace { id name } project { id name } }
  }
`);

export const ToolWorkflowName = graphql(`
  query ToolWorkflowName($id: ID!) {
    workflow(id: $id) { id name project { id name } }
  }
`);

export const ToolWorkflows = graphql(`
  query ToolWorkflows($query: String, $uses: String, $status: WorkflowStatus, $limit: Int, $offset: Int) {
    workflows(query: $query, uses: $uses, status: $status, limit: $limit, offset: $offset) {
      items { id name status version matchCount matches { nodeName param excerpt disabled onlyIn } }
      total
      nextOffset
    }
  }
`);

export const ToolWorkflow = graphql(`
  query ToolWorkflow($id: ID!, $version: Int) {
    workflow(id: $id) { id status activeVersion activations { environment version } saved(version: $version) { number document } }
  }
`);

export const ToolChecks = graphql(`
  query ToolChecks($id: ID!, $environment: String) {
    workflow(id: $id) {
      triggers(environment: $environment) { nodeName url health { lastCheckAt nextCheckAt failure { message count } } }
    }
  }
`);

export const ToolRuns = graphql(`
  query ToolRuns($workflowId: ID, $status: RunStatus, $since: DateTime, $until: DateTime, $limit: Int, $offset: Int, $withErrors: Boolean!) {
    runs(workflowId: $workflowId, status: $status, since: $since, until: $until, limit: $limit, offset: $offset) {
      items { id workflowId workflowName status startedAt durationMs isTest environment failure @include(if: $withErrors) { nodeName message } }
      nextOffset
    }
  }
`);

export const ToolRunSteps = graphql(`
  query ToolRunSteps($id: ID!, $from: Int!, $limit: Int!) {
    run(id: $id) { steps(from: $from, limit: $limit) { nodeName status pinned itemsDone repeats { first count } outputCounts { port count } } }
  }
`);

export const ToolItems = graphql(`
  fragment ToolItems on ItemPage {
    items { json files { key name type size } }
    ports { port count }
    total
    nextOffset
  }
`);

export const ToolRunNode = graphql(
  `query ToolRunNode($id: ID!, $node: String!, $port: String, $limit: Int, $offset: Int) {
    run(id: $id) {
      items(node: $node, port: $port, limit: $limit, offset: $offset) { ...ToolItems }
      answer(node: $node) { status headers body size }
      steps(node: $node, withNotes: true) { logs failedAttempts { at itemIndex message } }
    }
  }`,
  [ToolItems],
);

export const ToolPreview = graphql(
  `query ToolPreview($document: WorkflowDocument!, $environment: String, $node: String!, $workflowId: ID, $input: JSON, $port: String, $limit: Int, $offset: Int) {
    previewNode(document: $document, environment: $environment, node: $node, workflowId: $workflowId, input: $input, port: $port, limit: $limit, offset: $offset) {
      output { ...ToolItems }
      failure { nodeName message }
      substituted
    }
  }`,
  [ToolItems],
);

export const ToolAppTitle = graphql('query ToolAppTitle($slug: String!) { app(slug: $slug) { title } }');

export const ToolApps = graphql('query ToolApps { apps { slug title } }');
