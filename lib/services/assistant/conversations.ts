// A conversation is its person's alone. It is no part of the workspace's history, so the audit log has none of it.
import { desc, eq, getTableColumns, type SQL } from 'drizzle-orm';
import { z } from 'zod';
import { AppError } from '@/lib/base/errors';
import type { Message } from '@/lib/base/terms/conversation';
import { forTab } from '@/lib/features/assistant/protocol';
import { conversationMessages, conversations } from '@/lib/platform/db/schema/assistant';
import type { WorkspaceDb } from '@/lib/platform/db/workspace-db';
import { byId, paging, toPage } from '../inputs';
import { defineRead, defineWrite, type ReadScope } from '../service';

export type ConversationSummary = typeof conversations.$inferSelect;
export type Conversation = ConversationSummary & { messages: Message[] };

export function selectOwn({ db, actor }: ReadScope, which?: SQL) {
  return db.select(
    conversations,
    getTableColumns(conversations),
    eq(conversations.userId, actor.user.id),
    which,
  );
}

export function noSuchConversation(): AppError {
  return new AppError(
    'NOT_FOUND',
    'You have no such conversation here. It may have been deleted: start a new one.',
  );
}

export async function messagesOf(db: WorkspaceDb, id: string): Promise<Message[]> {
  const { message, conversationId, position } = conversationMessages;
  const rows = await db.select(conversationMessages, { message }, eq(conversationId, id)).orderBy(position);
  return rows.map((row) => row.message);
}

export const listConversations = defineRead({
  permission: 'assistant:use',
  input: z.object(paging),
  async run(scope, page) {
    const rows = await selectOwn(scope)
      .orderBy(desc(conversations.updatedAt), conversations.id)
      .limit(page.limit + 1)
      .offset(page.offset);
    return toPage(rows, page);
  },
});

export const getConversation = defineRead({
  permission: 'assistant:use',
  input: byId,
  async run(scope, { id }): Promise<Conversation> {
    const [conversation] = await selectOwn(scope, eq(conversations.id, id));
    if (!conversation) throw noSuchConversation();
    return { ...conversation, messages: (await messagesOf(scope.db, id)).map(forTab) };
  },
});

export const deleteConversation = defineWrite({
  permission: 'assistant:use',
  input: byId,
  passkey: 'never',
  async run({ db, actor, nothingChanged }, { id }) {
    nothingChanged();
    const deleted = await db
      .delete(conversations, eq(conversations.id, id), eq(conversations.userId, actor.user.id))
      .returning();
    if (deleted.length === 0) throw noSuchConversation();
    return id;
  },
});
