import { z } from 'zod';
import { requireNoApproval, versionIn } from '@/lib/base/terms/environments';
import { requireDeactivatable, requireUnchanged } from '@/lib/workflow/rules';
import { holdEnvironment } from '../environments/records';
import { byId, environmentInput, shortText } from '../inputs';
import { aboutWorkflow } from '../passkeys/stakes';
import { defineWrite } from '../service';
import { switchOff, switchTo, versionToPromote } from './active-version';
import { activeVersionIn, lockUnarchived, lockWorkflow, requireWorkflow } from './records';

export const activateWorkflow = defineWrite({
  permission: 'workflow:activate',
  input: byId.extend({
    version: z.int().nullish(),
    environment: environmentInput,
    expectedRevision: z.int().nullish(),
  }),
  passkey: aboutWorkflow(({ version, environment }, workflow) => ({
    verb: `activate version ${version ?? workflow.version} of`,
    environment,
  })),
  async run(scope, { id, version, environment, expectedRevision }) {
    const { db } = scope;
    const workflow = await lockUnarchived(db, id);
    requireNoApproval(await holdEnvironment(db, environment), 'activate');
    requireUnchanged(workflow.name, workflow.revision, expectedRevision);
    await switchTo(scope, workflow, environment, version ?? workflow.version);
    return requireWorkflow(db, id);
  },
});

export const promoteWorkflow = defineWrite({
  permission: 'workflow:activate',
  input: byId.extend({
    from: shortText,
    to: environmentInput,
    expectedVersion: z.int().nullish(),
    expectedActiveVersion: z.int().nullish(),
  }),
  passkey: aboutWorkflow(({ from, to }, { activations }) => ({
    verb: `activate version ${versionIn(activations, from)} of`,
    environment: to,
    facts: [['Promoted from', from]],
  })),
  async run(scope, { id, expectedActiveVersion, ...promotion }) {
    const { db } = scope;
    const { from, to } = promotion;
    const workflow = await lockUnarchived(db, id);
    requireNoApproval(await holdEnvironment(db, to), 'activate');
    const version = await versionToPromote(db, workflow, promotion);
    requireUnchanged(workflow.name, (await activeVersionIn(db, id, to)) ?? 0, expectedActiveVersion);
    await switchTo(scope, workflow, to, version, { from });
    return requireWorkflow(db, id);
  },
});

export const deactivateWorkflow = defineWrite({
  permission: 'workflow:activate',
  input: byId.extend({ environment: environmentInput, expectedVersion: z.int().nullish() }),
  passkey: aboutWorkflow(({ environment }) => ({ verb: 'deactivate', environment })),
  async run(scope, { id, environment, expectedVersion }) {
    const { db } = scope;
    const workflow = await lockWorkflow(db, id);
    const version = requireDeactivatable(
      await activeVersionIn(db, id, environment),
      workflow.name,
      environment,
    );
    requireNoApproval(await holdEnvironment(db, environment), 'deactivate');
    requireUnchanged(workflow.name, version, expectedVersion);
    await switchOff(scope, workflow, environment);
    return requireWorkflow(db, id);
  },
});
