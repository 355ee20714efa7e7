import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { members } from '@/lib/platform/db/schema/tenancy';
import { shortText } from '../inputs';
import { defineWrite, type ReadScope } from '../service';

/** For each member. Beyond that, what was dismissed first comes back. */
const MOST_KEPT = 2_000;

/** By a concern's key, the time up to which the member has seen it. */
export type Dismissals = ReadonlyMap<string, Date>;

function selectDismissed({ db, actor }: ReadScope) {
  return db.select(members, { dismissed: members.dismissed }, eq(members.userId, actor.user.id));
}

export async function readDismissals(scope: ReadScope): Promise<Dismissals> {
  const [member] = await selectDismissed(scope);
  return new Map(member?.dismissed?.map(([key, upTo]) => [key, new Date(upTo)]));
}

export const dismissConcern = defineWrite({
  permission: 'workspace:read',
  input: z.object({
    key: shortText.regex(/^\P{Cs}*$/u, 'A key cannot hold a broken character.'),
    upTo: z.date().min(new Date(0)).nullish(),
  }),
  passkey: 'never',
  async run(scope, { key, upTo }) {
    const [member] = await selectDismissed(scope).for('no key update');
    const dismissed = member?.dismissed?.filter(([other]) => other !== key) ?? [];
    // What has yet to happen cannot have been seen.
    if (upTo) dismissed.push([key, new Date(Math.min(upTo.getTime(), Date.now())).toISOString()]);
    await scope.db.update(
      members,
      { dismissed: dismissed.slice(-MOST_KEPT) },
      eq(members.userId, scope.actor.user.id),
    );
    // It is what the person looks at, and no change to the workspace.
    scope.nothingChanged();
    return key;
  },
});
