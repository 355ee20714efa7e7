import { AGENT_CHANNELS, type Channel } from './statuses';

/** The workspace that a request is about. Without it, the one that the person opened last. */
export const WORKSPACE_HEADER = 'x-flowgrid-workspace';

/** The project that a tab shows, where its new workflows go. Without it, the one that the person opened last. */
export const PROJECT_HEADER = 'x-flowgrid-project';

/** The person under whom a tab composed its request. It is refused if the cookie is now somebody else's. */
export const PERSON_HEADER = 'x-flowgrid-person';

/** Who acts in the person's name: `PERSON`, `BROWSER_AGENT` or `ASSISTANT`. A label, never a permission. */
export const CHANNEL_HEADER = 'x-flowgrid-channel';

/** `true` on an agent's write that the person allowed in the dialog. A label too. */
export const CONFIRMED_HEADER = 'x-flowgrid-confirmed';

/** Names one write. Sent again under the same name, it changes nothing more and gets the first result. */
export const IDEMPOTENCY_HEADER = 'idempotency-key';

/** A passkey's answer, as JSON, to the challenge with which this same write was refused. */
export const PASSKEY_HEADER = 'x-flowgrid-passkey';

/** What a signed-in tab says of its request. Other channels follow from credentials, and cannot be claimed. */
export function claimedChannel(headers: Headers): { channel: Channel; confirmed: boolean } {
  const agent = AGENT_CHANNELS.find((known) => known === headers.get(CHANNEL_HEADER));
  if (!agent) return { channel: 'PERSON', confirmed: false };
  return { channel: agent, confirmed: headers.get(CONFIRMED_HEADER) === 'true' };
}
