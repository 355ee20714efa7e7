import { CONTEXT_TOKENS } from '@/lib/base/model-limits';
import {
  type Conversation,
  type ConversationSummary,
  deleteConversation,
  getConversation,
  listConversations,
} from '@/lib/services/assistant/conversations';
import {
  type AssistantSettings,
  clearAssistantModel,
  getAssistantSettings,
  getWorkspaceModel,
  setAssistantModel,
} from '@/lib/services/assistant/model';
import { builder, idArg, namedType, objectType, pageType, pagingArgs } from './builder';

const Model = objectType<{ name: string; contextTokens: number }>('AssistantModel', (t) => ({
  name: t.exposeString('name'),
  contextTokens: t.exposeInt('contextTokens'),
}));

const ModelConnection = namedType('ModelConnection');

const Settings = objectType<AssistantSettings>('AssistantSettings', (t) => ({
  connections: t.expose('connections', { type: [ModelConnection], description: 'Those to choose from.' }),
  connectionId: t.id({ nullable: true, resolve: ({ chosen }) => chosen?.connection.id }),
  workspaceModel: t.field({ type: Model, nullable: true, resolve: ({ chosen }) => chosen }),
  serverModel: t.field({
    type: Model,
    nullable: true,
    description: 'Used while the workspace has chosen none.',
    resolve: (_, __, { config }) => config.model,
  }),
}));

const Summary = objectType<ConversationSummary>('ConversationSummary', (t) => ({
  id: t.exposeID('id'),
  title: t.exposeString('title'),
  updatedAt: t.expose('updatedAt', { type: 'DateTime' }),
}));

const ConversationPage = pageType('ConversationPage', Summary);

const ConversationType = objectType<Conversation>('Conversation', (t) => ({
  id: t.exposeID('id'),
  title: t.exposeString('title'),
  messages: t.field({
    type: 'JSON',
    description:
      'A list, oldest first. Each has id, role (person or assistant) and text; a reply also has calls, and may have an error.',
    resolve: ({ messages }) => messages,
  }),
}));

builder.queryFields((t) => ({
  assistantModel: t.field({
    type: Model,
    nullable: true,
    description: "The workspace's model, or else the server's. Null when the assistant has none.",
    resolve: async (_, args, context) => (await getWorkspaceModel(context, args)) ?? context.config.model,
  }),
  assistantSettings: t.service(getAssistantSettings, Settings),
  conversations: t.service(listConversations, ConversationPage, {
    description: "The caller's own conversations with the assistant, the latest first.",
    args: pagingArgs,
  }),
  conversation: t.service(getConversation, ConversationType, { args: idArg }),
}));

builder.mutationFields((t) => ({
  setAssistantModel: t.service(setAssistantModel, Model, {
    args: {
      connectionId: t.arg.id({ required: true }),
      model: t.arg.string({ required: true }),
      contextTokens: t.arg.int({ description: `${CONTEXT_TOKENS.usual} by default.` }),
    },
  }),
  clearAssistantModel: t.field({
    extensions: { passkey: clearAssistantModel.passkey },
    type: Model,
    nullable: true,
    description: "Gives the server's model, which the workspace goes back to.",
    async resolve(_, args, context) {
      await clearAssistantModel(context, args);
      return context.config.model;
    },
  }),
  deleteConversation: t.service(deleteConversation, 'ID', { args: idArg }),
}));
