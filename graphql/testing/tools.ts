import { print } from 'graphql';
import { SCOPE_NAMES } from '@/lib/base/terms/scopes';
import { invoke } from '@/webmcp/invoke';
import { remoteHost } from '@/webmcp/remote/host';
import { REMOTE_TOOLS } from '@/webmcp/remote/registry';

/** Calls tools with no transport between, and with the rights of `api`. It gives a result's data, or throws its error. */
export function toolsOf(api) {
  async function conceal(texts) {
    const { maskTexts } = await api('query ($texts: [String!]!) { maskTexts(texts: $texts) }', { texts });
    return texts.map((text, index) => maskTexts[index] ?? text);
  }
  const send = (operation, variables) => api(print(operation), variables);
  const host = remoteHost({ role: 'owner', scopes: SCOPE_NAMES }, send, conceal);
  return async (name, input) => {
    const tool = REMOTE_TOOLS.find((each) => each.name === name);
    const result = await invoke(host, tool, input, { channel: 'MCP' });
    if (!result.ok) throw Object.assign(new Error(result.error.message), result.error);
    return result.data;
  };
}
