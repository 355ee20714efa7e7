import { eq, getTableColumns, type SQL, sql } from 'drizzle-orm';
import { type ApprovalStatus, isApprover, withoutAddress } from '@/lib/approvals';
import { approvals } from '@/lib/db/schema/holds';
import { AppError } from '@/lib/errors';
import { quote } from '@/lib/text';
import { authorName } from '../author';
import type { Actor, ReadScope } from '../service';

type Row = typeof approvals.$inferSelect & {
  workflowName: string;
  nodeName: string;
  isTest: boolean;
  peopleNames: string[];
  decidedByName: string | null;
};

/** `isMine` says that it names the caller or their role. */
export type ApprovalRecord = Row & { isMine: boolean };

export function isPending(): SQL {
  return sql`(approvals.status = 'PENDING' and approvals.deadline > ${new Date()})`;
}

export function approvalColumns() {
  return {
    ...getTableColumns(approvals),
    status: sql<ApprovalStatus>`
      case when approvals.status = 'PENDING' and not ${isPending()} then 'EXPIRED' else approvals.status end`,
    workflowName: sql<string>`(
      select w.name from runs r join workflows w on w.id = r.workflow_id where r.id = approvals.run_id)`,
    nodeName: sql<string>`coalesce((
      select s.node_name from steps s where s.run_id = approvals.run_id and s.number = approvals.step), '')`,
    isTest: sql<boolean>`(select r.version is null from runs r where r.id = approvals.run_id)`,
    peopleNames: sql<
      string[]
    >`array(select u.name from users u where u.id = any(approvals.people) order by u.name)`,
    decidedByName: authorName(approvals.decidedBy),
  };
}

export function seenBy({ user, role }: Actor, row: Row): ApprovalRecord {
  return {
    ...row,
    peopleNames: row.peopleNames.map(withoutAddress),
    decidedByName: row.decidedByName && withoutAddress(row.decidedByName),
    isMine: isApprover(row, { id: user.id, role }),
  };
}

export async function requireApproval({ db, actor }: ReadScope, id: string): Promise<ApprovalRecord> {
  const [row] = await db.select(approvals, approvalColumns(), eq(approvals.id, id));
  if (!row) throw new AppError('NOT_FOUND', `No approval with the id ${quote(id)} in this workspace.`);
  return seenBy(actor, row);
}
