import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { AppError } from '@/lib/base/errors';
import { DEFAULT_ENVIRONMENT } from '@/lib/base/terms/statuses';
import { quote } from '@/lib/base/text';
import { apps } from '@/lib/platform/db/schema/apps';
import { workflows } from '@/lib/platform/db/schema/workflows';
import { byId, nothing, shortText } from '../inputs';
import { ifProtected } from '../passkeys/guard';
import { defineRead, defineWrite } from '../service';
import { workflowTarget } from '../workflows/records';
import { type AppRecord, requireApp, selectApps } from './records';

export const listApps = defineRead({
  permission: 'workflow:read',
  input: nothing,
  run: ({ db }) => selectApps(db),
});

export const getApp = defineRead({
  permission: 'workflow:read',
  input: z.object({ slug: shortText }),
  run: ({ db }, { slug }) => requireApp(db, slug),
});

export const findAppOfWorkflow = defineRead({
  permission: 'workflow:read',
  input: byId,
  run: async ({ db }, { id }): Promise<AppRecord | null> =>
    (await selectApps(db, eq(apps.workflowId, id)))[0] ?? null,
});

/** The switch is on the workflow, so it outlasts a new version, and no edit of the document can change it. */
export const setAppAgents = defineWrite({
  permission: 'app:govern',
  input: z.object({ slug: shortText, enabled: z.boolean() }),
  passkey: ifProtected(async ({ db }, { slug, enabled }) => ({
    environments: [DEFAULT_ENVIRONMENT],
    action: `${enabled ? 'open' : 'close'} ${quote((await requireApp(db, slug)).title)} to agents`,
  })),
  async run({ db, actor, audit, nothingChanged }, { slug, enabled }): Promise<AppRecord> {
    if (actor.channel !== 'PERSON')
      throw new AppError('FORBIDDEN', 'Only the person decides what agents may do.');
    const app = await requireApp(db, slug);
    await db.update(workflows, { appAgents: enabled }, eq(workflows.id, app.workflowId));
    const target = workflowTarget({ id: app.workflowId, name: app.workflowName });
    if (app.agentsSwitch === enabled) nothingChanged();
    else audit({ action: 'app.set_agents', target, details: { slug, enabled } });
    return { ...app, agentsSwitch: enabled };
  },
});
