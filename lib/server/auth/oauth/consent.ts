import { z } from 'zod';
import { AppError } from '@/lib/base/errors';
import { parseInput } from '@/lib/base/parse';
import type { Fact } from '@/lib/base/terms/passkeys';
import { SCOPE_NAMES } from '@/lib/base/terms/scopes';
import { quote } from '@/lib/base/text';
import type { Database } from '@/lib/platform/db/client';
import type { Keyring } from '@/lib/platform/vault/keyring';
import type { Author } from '@/lib/services/audit/record';
import { shortText } from '@/lib/services/inputs';
import { auditGrant } from '@/lib/services/mcp-clients/grants';
import { type BrowserWrite, requireAssertion } from '@/lib/services/passkeys/assertion';
import { auditUse, protectedAround, reasonFor } from '@/lib/services/passkeys/guard';
import {
  type Membership,
  requireMembership,
  requireSecondFactor,
} from '@/lib/services/workspaces/membership';
import { chosenWorkspace, REFRESH_SCOPE } from './provider';

const decision = z.object({
  /** The consent page's query, which the provider signed. */
  request: z.string().min(1),
  /** Left out to deny. */
  grant: z
    .object({
      workspaceId: shortText,
      scopes: z.array(z.enum(SCOPE_NAMES)).min(1, 'Choose at least one scope.'),
    })
    .optional(),
});

interface Asker {
  db: Database;
  keyring: Keyring;
  user: Author['user'];
  hasSecondFactor: boolean;
  write: BrowserWrite;
}

/** Takes the person's answer to a client's request. Gives the address at which the client waits for it. */
export async function decide(
  asker: Asker,
  input: unknown,
  tellProvider: (body: object) => Promise<Response>,
): Promise<string> {
  const { db, user } = asker;
  const { request, grant } = parseInput(decision, input);
  if (!grant) return addressIn(await tellProvider({ oauth_query: request, accept: false }));

  const membership = await requireMembership(db, user.id, grant.workspaceId);
  const { workspace } = membership;
  const asked = new URLSearchParams(request);
  const sentTo = asked.get('redirect_uri') ?? '';
  requireSecondFactor(membership, asker.hasSecondFactor);
  await guardGrant(asker, membership, [
    ['Scopes', grant.scopes.join(', ')],
    ['Answer goes to', sentTo],
  ]);
  const scope = [...new Set(grant.scopes), REFRESH_SCOPE].join(' ');
  const url = await addressIn(
    await chosenWorkspace.run(workspace.id, () =>
      tellProvider({ oauth_query: request, accept: true, scope }),
    ),
  );
  const key = { userId: user.id, referenceId: workspace.id, clientId: asked.get('client_id') ?? '' };
  await auditGrant(db, user, key, sentTo);
  return url;
}

/** A client needs no passkey once it is in, so letting it in takes one. */
async function guardGrant(
  { db, keyring, user, write }: Asker,
  membership: Membership,
  facts: Fact[],
): Promise<void> {
  const [environment] = await protectedAround(db, membership, 'workspace');
  if (!environment) return;
  const { id: workspaceId, name } = membership.workspace;
  const subject = { action: `let an MCP client into ${quote(name)}`, facts };
  const reason = reasonFor('workspace', environment);
  const passkey = await requireAssertion(db, {
    ...subject,
    reason,
    write,
    keyring,
    workspaceId,
    userId: user.id,
  });
  await auditUse(db, workspaceId, { user, channel: 'PERSON' }, passkey, subject);
}

async function addressIn(answer: Response): Promise<string> {
  if (answer.ok) return (await answer.json()).url;
  const message = 'This request has expired or was altered. Go back to the client, and connect again.';
  throw new AppError('INVALID_INPUT', message);
}
