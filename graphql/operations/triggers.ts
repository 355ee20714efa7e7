import { graphql } from '../tada';

export const ActiveTriggers = graphql(`
  query ActiveTriggers($id: ID!) {
    workflow(id: $id) {
      triggers { nodeId nodeName nodeType summary url nextAt lastMiss { count since outcome } }
    }
  }
`);

export const WebhookOrigin = graphql('query WebhookOrigin { webhookOrigin }');

export const WebhookRefusal = graphql(`
  query WebhookRefusal($workflowId: ID, $document: WorkflowDocument!, $environment: String) {
    webhookRefusal(workflowId: $workflowId, document: $document, environment: $environment)
  }
`);

export const ListenForTestEvent = graphql(`
  mutation ListenForTestEvent($id: ID!, $document: WorkflowDocument!, $nodeId: ID!) {
    listenForTestEvent(id: $id, document: $document, nodeId: $nodeId) { id }
  }
`);

export const StopListening = graphql('mutation StopListening($id: ID!) { stopListening(id: $id) }');

export const TestListenerState = graphql(`
  query TestListenerState($id: ID!) { testListener(id: $id) { isListening runId } }
`);

export const WorkflowChoices = graphql(`
  query WorkflowChoices($after: String) {
    workflows(limit: 200, after: $after) { items { id name } pageInfo { endCursor hasNextPage } }
  }
`);
