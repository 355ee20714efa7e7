import { type Grant, listGrants, registeredName, revokeGrant } from '@/lib/services/mcp-clients/grants';
import { declaring } from '@/lib/services/service';
import { builder, idArg, objectType } from './builder';

const ConnectedClient = objectType<Grant>('ConnectedClient', {
  description: 'An MCP client that the person has let into one workspace, by OAuth.',
  fields: (t) => ({
    id: t.exposeID('id'),
    name: t.exposeString('name', { description: 'What the client calls itself. Nobody has checked it.' }),
    workspaceId: t.exposeID('workspaceId'),
    workspaceName: t.exposeString('workspaceName'),
    scopes: t.exposeStringList('scopes'),
    createdAt: t.expose('createdAt', { type: 'DateTime' }),
    lastUsedAt: t.expose('lastUsedAt', { type: 'DateTime', nullable: true, description: 'To the minute.' }),
  }),
});

builder.queryFields((t) => ({
  connectedClients: t.field({
    type: [ConnectedClient],
    description: 'Your own, in all your workspaces, newest first.',
    resolve: async (_, __, { db, person }) => listGrants(db, (await person()).user.id),
  }),
  oauthClientName: t.service(registeredName, 'String', {
    nullable: true,
    description: 'The name under which an MCP client registered. Null for an unknown one.',
    args: { id: t.arg.id({ required: true, description: 'Its OAuth client_id.' }) },
  }),
}));

builder.mutationField('revokeConnectedClient', (t) =>
  t.service(declaring('never', revokeGrant), 'ID', {
    description: 'Its tokens stop working at once.',
    args: idArg,
  }),
);
