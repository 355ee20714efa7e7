// The tables that better-auth reads and writes. It finds them by these export and property names.
import { bigint, boolean, index, integer, pgTable, primaryKey, text, unique } from 'drizzle-orm/pg-core';
import { createdAt, id, moment, ownerId } from './columns';

const timestamps = () => ({ createdAt: createdAt(), updatedAt: moment().notNull().defaultNow() });

export const users = pgTable('users', {
  id: id(),
  name: text().notNull(),
  email: text().notNull().unique(),
  emailVerified: boolean().notNull().default(false),
  image: text(),
  /** They have an authenticator app, so a password alone does not sign them in. */
  twoFactorEnabled: boolean().notNull().default(false),
  ...timestamps(),
});

export const userId = () => ownerId(() => users.id);

/** Who did something. The record outlives their account. */
export const authorId = () => text().references(() => users.id, { onDelete: 'set null' });

export const sessions = pgTable(
  'sessions',
  {
    id: id(),
    userId: userId(),
    token: text().notNull().unique(),
    expiresAt: moment().notNull(),
    ipAddress: text(),
    userAgent: text(),
    /** Ours: a passkey or a code has been given in this session. */
    hasSecondFactor: boolean().notNull().default(false),
    ...timestamps(),
  },
  (table) => [index().on(table.userId)],
);

export const accounts = pgTable(
  'accounts',
  {
    id: id(),
    userId: userId(),
    accountId: text().notNull(),
    providerId: text().notNull(),
    accessToken: text(),
    refreshToken: text(),
    idToken: text(),
    accessTokenExpiresAt: moment(),
    refreshTokenExpiresAt: moment(),
    scope: text(),
    password: text(),
    ...timestamps(),
  },
  (table) => [index().on(table.userId), unique().on(table.providerId, table.accountId)],
);

export const verifications = pgTable(
  'verifications',
  {
    id: id(),
    identifier: text().notNull(),
    value: text().notNull(),
    expiresAt: moment().notNull(),
    ...timestamps(),
  },
  (table) => [index().on(table.identifier)],
);

export const passkeys = pgTable(
  'passkeys',
  {
    id: id(),
    userId: userId(),
    name: text().notNull(),
    credentialID: text('credential_id').notNull().unique(),
    publicKey: text().notNull(),
    counter: bigint({ mode: 'number' }).notNull(),
    deviceType: text().notNull(),
    backedUp: boolean().notNull(),
    transports: text(),
    aaguid: text(),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.userId)],
);

/** An authenticator app. Its secret and the recovery codes are encrypted with the auth secret. */
export const twoFactors = pgTable('two_factors', {
  id: id(),
  userId: userId().unique(),
  secret: text().notNull(),
  backupCodes: text().notNull(),
  /** False until the app has given its first code. */
  verified: boolean().notNull().default(true),
  failedVerificationCount: integer().notNull().default(0),
  lockedUntil: moment(),
});

/** Ours: the challenges that a passkey has answered, so that no answer counts twice. */
export const spentChallenges = pgTable(
  'spent_challenges',
  { userId: userId(), challenge: text().notNull(), expiresAt: moment().notNull() },
  (table) => [primaryKey({ columns: [table.userId, table.challenge] })],
);

/** Ours, not better-auth's: an account's one open link for choosing a new password. */
export const passwordResets = pgTable('password_resets', {
  userId: userId().primaryKey(),
  tokenHash: text().notNull().unique(),
  expiresAt: moment().notNull(),
});

/** Ours too: the counters of the rate limits. An empty account or address stands for any. */
export const attempts = pgTable(
  'attempts',
  {
    action: text().notNull(),
    account: text().notNull(),
    address: text().notNull(),
    count: integer().notNull(),
    resetsAt: moment().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.account, table.action, table.address] }),
    index().on(table.resetsAt),
  ],
);
