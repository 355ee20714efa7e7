import type { Tool } from '../define-tool';
import { TOOLS } from '../registry';
import { workflowId } from '../tools/arguments';
import { draftTools } from './draft-tools';

/** Here Flowgrid asks nobody, and there is no builder to save. */
function withoutATab(tool: Tool): Tool {
  const description = tool.description.replace(
    ', once the person allows it.',
    '. This takes effect at once, so be sure that the person wants it.',
  );
  const input =
    'save' in tool.input.shape ? tool.input.omit({ save: true }).extend({ workflowId }) : tool.input;
  return { ...tool, description, input };
}

/** The tools of the MCP server. */
export const REMOTE_TOOLS: readonly Tool[] = [
  ...TOOLS.filter(({ needs }) => needs === 'api').map(withoutATab),
  ...draftTools,
];
