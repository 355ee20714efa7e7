import { keepPreviousData } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Alert } from '@/components/ui/alert';
import { CopyField } from '@/components/ui/copy-field';
import { useSettled } from '@/components/ui/use-settled';
import { EnvironmentGaps } from '@/graphql/operations/environments';
import { WebhookOrigin } from '@/graphql/operations/triggers';
import { useGraphql } from '@/graphql/use-query';
import { whereUnlessDefault } from '@/lib/base/terms/environments';
import { mcpAddress } from '@/lib/base/terms/mcp';
import { PUBLISHED_TOOL_SCOPES } from '@/lib/base/terms/scopes';
import { emptyDocument, type WorkflowNode } from '@/lib/workflow/document';
import { useBuilder, useBuilderState, useView } from '../builder-context';

const TYPING_PAUSE_MS = 400;

/** For a trigger that MCP clients call. */
export function ToolSection(): ReactNode {
  const environment = useView((state) => state.environment);
  const { data, isLoading } = useGraphql(WebhookOrigin, {});
  return (
    <section aria-label="Address" aria-busy={isLoading} className="border-b p-4">
      <CopyField
        wraps
        label="Address for MCP clients"
        copyLabel="Copy the address for MCP clients"
        text={(data?.webhookOrigin ?? location.origin) + mcpAddress(environment)}
        help={`Lists the tool while this version is active${whereUnlessDefault(environment)}. A client signs in with OAuth or an API key, and needs the scopes ${PUBLISHED_TOOL_SCOPES.join(', ')}.`}
      />
    </section>
  );
}

/** What only the server can tell of a tool with no other problem: a fault in its schema, or a name that is taken. */
export function ToolRefusals({ node }: { node: WorkflowNode }): ReactNode {
  const { readOnly } = useBuilder();
  const workflowId = useBuilderState(({ stored }) => stored?.id);
  const environment = useView((state) => state.environment);
  const asked = useSettled(node, TYPING_PAUSE_MS);
  const document = { ...emptyDocument('Tool'), nodes: [{ ...asked, pinned: undefined }] };
  const { data } = useGraphql(
    EnvironmentGaps,
    { workflowId, document, environment },
    { enabled: !readOnly, placeholderData: keepPreviousData },
  );
  if (!data?.environmentGaps.length) return null;
  // In view wherever the form is scrolled to, and below the fields, so that they do not jump while one is typed.
  return (
    <div className="sticky bottom-3 rounded-lg bg-surface">
      <Alert tone="warning" title="It cannot be activated">
        {data.environmentGaps.map(({ message }) => (
          <p key={message}>{message}</p>
        ))}
      </Alert>
    </div>
  );
}
