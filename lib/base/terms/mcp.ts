import { DEFAULT_ENVIRONMENT } from './statuses';

export const MCP_PATH = '/api/mcp';

/** In the address, it asks for one environment's published workflows, and none of Flowgrid's own tools. */
export const ENVIRONMENT_PARAMETER = 'environment';

/** Where a client finds the workflows that are published in an environment. */
export function mcpAddress(environment: string): string {
  return environment === DEFAULT_ENVIRONMENT
    ? MCP_PATH
    : `${MCP_PATH}?${ENVIRONMENT_PARAMETER}=${environment}`;
}
