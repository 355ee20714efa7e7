import { listSome, quote } from '@/lib/base/text';
import { defineMapper, Unsupported } from '@/lib/node-kit/n8n/mapper';

/** n8n's node is a whole server, and gives no items. Ours is one tool, so it cannot take that node's place. */
export default defineMapper({ from: 'langchain.mcpTrigger' }, ({ attached }) => {
  const tools = listSome(
    attached('ai_tool').map(({ name }) => quote(name)),
    6,
  );
  throw new Unsupported(
    `Here each tool is an MCP trigger, followed by the nodes that do its work. Add one for each tool${tools && ` (${tools})`}, then delete this node. Clients need the new address, and a key or OAuth.`,
  );
});
