// Flowgrid's own tools, which the page has too.
import type { Tool as ListedTool } from '@modelcontextprotocol/server';
import type { Query } from '@/graphql/api';
import type { Conceal } from '@/lib/node-kit/secrets/conceal';
import { describeTool, type Tool } from '@/webmcp/define-tool';
import { invoke } from '@/webmcp/invoke';
import { remoteHost } from '@/webmcp/remote/host';
import { REMOTE_TOOLS } from '@/webmcp/remote/registry';
import { mayUse } from '@/webmcp/remote/rights';
import type { McpClient } from './identify';
import type { ToolSource } from './tool-source';

const LISTING = REMOTE_TOOLS.map((tool) => ({ tool, listed: describeForMcp(tool) }));

export function ownTools({ member, scopes }: McpClient, api: Query, conceal: Conceal): ToolSource {
  const rights = { role: member.role, scopes };
  const host = remoteHost(rights, api, conceal);
  return {
    list: async () => LISTING.filter(({ tool }) => mayUse(rights, tool)).map(({ listed }) => listed),
    async find(name) {
      const tool = REMOTE_TOOLS.find((each) => each.name === name);
      if (!tool) return undefined;
      return {
        onlyReads: tool.effect === 'read',
        call: (input, signal) => invoke(host, tool, input, { channel: 'MCP', signal }),
      };
    },
  };
}

/** MCP takes a tool for destructive and open to the world unless it says otherwise. */
function describeForMcp(tool: Tool): ListedTool {
  const { inputSchema, annotations, ...described } = describeTool(tool);
  const { readOnlyHint, consequentialHint } = annotations;
  const destructiveHint = !readOnlyHint && !tool.onlyAdds;
  return {
    ...described,
    inputSchema: { ...inputSchema, type: 'object' },
    annotations: { ...annotations, destructiveHint, openWorldHint: consequentialHint },
  };
}
