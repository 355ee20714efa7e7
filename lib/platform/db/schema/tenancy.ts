import { boolean, index, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import type { Role } from '@/lib/base/terms/permissions';
import { authorId, userId } from './auth';
import { createdAt, id, json, moment, ownerId } from './columns';

export const organizations = pgTable('organizations', {
  id: id(),
  name: text().notNull(),
  /** Its workspaces open only to sessions in which a passkey or a code has been given. */
  requiresSecondFactor: boolean().notNull().default(false),
  createdAt: createdAt(),
});

export const workspaces = pgTable('workspaces', {
  id: id(),
  organizationId: ownerId(() => organizations.id),
  name: text().notNull(),
  /** The workspace that its organization began with. Its owners own the organization. */
  isPrimary: boolean().notNull().default(false),
  createdAt: createdAt(),
});

export const workspaceId = () => ownerId(() => workspaces.id);

export const members = pgTable(
  'members',
  {
    workspaceId: workspaceId(),
    userId: userId(),
    role: text().$type<Role>().notNull(),
    /** A request that names no workspace goes to the one opened last. */
    openedAt: moment().notNull().defaultNow(),
    /** Their current project. Null for the workspace's first. */
    projectId: text().references(() => projects.id, { onDelete: 'set null' }),
    /** What they have dismissed on Home, oldest first, each with the time of what they saw. */
    dismissed: json().$type<[key: string, upTo: string][]>(),
    createdAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.workspaceId, table.userId] }), index().on(table.userId)],
);

export const projects = pgTable(
  'projects',
  { id: id(), workspaceId: workspaceId(), name: text().notNull(), createdAt: createdAt() },
  (table) => [index().on(table.workspaceId)],
);

export const environments = pgTable(
  'environments',
  {
    workspaceId: workspaceId(),
    name: text().notNull(),
    /** What is active here changes only once a second person approves. */
    requiresApproval: boolean().notNull().default(false),
    /** What a signed-in browser does here needs the person's passkey. */
    isProtected: boolean().notNull().default(false),
    createdAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.workspaceId, table.name] })],
);

export const invitations = pgTable(
  'invitations',
  {
    id: id(),
    workspaceId: workspaceId(),
    email: text().notNull(),
    role: text().$type<Role>().notNull(),
    tokenHash: text().notNull().unique(),
    expiresAt: moment().notNull(),
    createdBy: authorId(),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.workspaceId)],
);
