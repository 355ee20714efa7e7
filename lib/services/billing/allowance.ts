import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { AppError } from '@/lib/base/errors';
import { runAllowanceSchema } from '@/lib/base/terms/billing';
import { type Allowance, lockShards, readAllowance, refusalOf } from '@/lib/engine/metering/allowance';
import { runAllowances } from '@/lib/platform/db/schema/billing';
import { nothing } from '../inputs';
import { ifAnyProtectedInOrganization } from '../passkeys/guard';
import { defineRead, defineWrite } from '../service';

export type VisibleAllowance = Omit<Allowance, 'used'> & { used: number | null };

export const getRunAllowance = defineRead({
  permission: 'billing:read',
  input: nothing,
  async run({ unscoped, actor }): Promise<VisibleAllowance> {
    const allowance = await readAllowance(unscoped, actor.organization.id);
    // The total would give away the usage of other workspaces.
    return actor.ownsOrganization ? allowance : { ...allowance, used: null };
  },
});

export const getRunRefusal = defineRead({
  permission: 'run:read',
  input: nothing,
  run: async ({ unscoped, actor }) => refusalOf(await readAllowance(unscoped, actor.organization.id)),
});

export const setRunAllowance = defineWrite({
  permission: 'billing:read',
  input: z.object({ monthlyRuns: runAllowanceSchema.default(null) }),
  passkey: ifAnyProtectedInOrganization((_, { monthlyRuns }) => ({
    action:
      monthlyRuns === null ? 'lift the run allowance' : `set the run allowance to ${monthlyRuns} a month`,
  })),
  async run({ tx, actor, audit, nothingChanged }, { monthlyRuns }): Promise<VisibleAllowance> {
    if (!actor.ownsOrganization)
      throw new AppError('FORBIDDEN', 'Only an owner of the organization can set its run allowance.');
    const organizationId = actor.organization.id;
    await lockShards(tx, organizationId);
    const before = await readAllowance(tx, organizationId);
    if (before.monthlyRuns === monthlyRuns) {
      nothingChanged();
      return before;
    }
    await tx.delete(runAllowances).where(eq(runAllowances.organizationId, organizationId));
    if (monthlyRuns !== null) await tx.insert(runAllowances).values({ organizationId, monthlyRuns });
    audit({
      action: 'allowance.set',
      target: { type: 'organization', ...actor.organization },
      details: { from: before.monthlyRuns, to: monthlyRuns },
    });
    return { ...before, monthlyRuns };
  },
});
