import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { newId } from '@/lib/base/ids';
import type { Message, Reply } from '@/lib/base/terms/conversation';
import { shorten } from '@/lib/base/text';
import { stepRequest } from '@/lib/features/assistant/protocol';
import { advance, type Next, OVERTAKEN } from '@/lib/features/assistant/turn';
import type { TokensUsed } from '@/lib/node-kit/abilities/models';
import { conversationMessages, conversations } from '@/lib/platform/db/schema/assistant';
import { countTokens } from '@/lib/platform/models/count-tokens';
import { defineWrite, type WriteScope } from '../service';
import { messagesOf, noSuchConversation, selectOwn } from './conversations';

/** Stores what the tab sent, and a place for the reply. `history` is what comes before that place. */
export const beginStep = defineWrite({
  permission: 'assistant:use',
  input: stepRequest.extend({ maxSteps: z.int() }),
  passkey: 'never',
  async run(scope, { conversationId: id, input, maxSteps }): Promise<{ history: Message[]; next: Next }> {
    const { db, actor } = scope;
    scope.nothingChanged();
    if (input.type === 'message') {
      const title = shorten(input.text.replace(/[\s\0]+/g, ' '), 80);
      await db.insert(conversations, { id, userId: actor.user.id, title }).onConflictDoNothing();
    }
    const before = await lockMessages(scope, id);
    if (!before) throw noSuchConversation();
    const { messages, next } = advance(before, input, { replyId: newId(), maxSteps });
    await store(scope, id, before, messages);
    return { history: messages.slice(0, -1), next };
  },
});

/** A reply that a newer message has overtaken keeps its text, but its calls are not to run. */
export const finishStep = defineWrite({
  permission: 'assistant:use',
  input: z.object({
    conversationId: z.string(),
    replyId: z.string(),
    model: z.string(),
    step: z.custom<ModelStep>(),
  }),
  passkey: 'never',
  async run(scope, { conversationId, replyId: id, model, step }): Promise<Reply> {
    scope.nothingChanged();
    const { usage, ...content } = step;
    const before = await lockMessages(scope, conversationId);
    if (usage) await countTokens(scope.db, model, usage);
    const reply: Reply = { id, role: 'assistant', ...content };
    if (before?.at(-1)?.id !== id) Object.assign(reply, { calls: [], error: reply.error ?? OVERTAKEN });
    if (before)
      await store(
        scope,
        conversationId,
        before,
        before.map((each) => (each.id === id ? reply : each)),
      );
    return reply;
  },
});

async function lockMessages(scope: WriteScope, id: string): Promise<Message[] | undefined> {
  const [conversation] = await selectOwn(scope, eq(conversations.id, id)).for('update');
  return conversation && messagesOf(scope.db, id);
}

async function store(
  { db }: WriteScope,
  conversationId: string,
  before: Message[],
  after: Message[],
): Promise<void> {
  const table = conversationMessages;
  for (const [position, message] of after.entries()) {
    if (message === before[position]) continue;
    await db
      .insert(table, { conversationId, position, message })
      .onConflictDoUpdate({ target: [table.conversationId, table.position], set: { message } });
  }
  await db.update(conversations, { updatedAt: new Date() }, eq(conversations.id, conversationId));
}

export interface ModelStep extends Pick<Reply, 'text' | 'calls' | 'error' | 'original'> {
  /** Only when the provider got as far as telling. */
  usage?: TokensUsed;
}
