import type { Json } from '@/lib/base/json';
import { CONNECTION_TYPES } from '@/lib/catalogue/connection-types';
import type { ConnectionType as Definition } from '@/lib/node-kit/define-connection';
import { PACE_UNITS } from '@/lib/node-kit/pace';
import { testConnection } from '@/lib/services/connections/check';
import {
  CONNECTION_STATUSES,
  type ConnectionChoice,
  type ConnectionRecord,
  listConnectionChoices,
  listConnections,
  listConnectionTypes,
} from '@/lib/services/connections/read';
import { oauthRedirectUrl, startSignIn } from '@/lib/services/connections/sign-in';
import { createConnection, deleteConnection, updateConnection } from '@/lib/services/connections/write';
import type { User } from '@/lib/services/dependents/users';
import { builder, idArg, objectType, originOf } from './builder';
import { asSeenArgs, environmentArg, KEEP_SPACES } from './vault';

const ConnectionType = builder.enumType('ConnectionType', { values: CONNECTION_TYPES.map(({ id }) => id) });
const ConnectionStatus = builder.enumType('ConnectionStatus', { values: CONNECTION_STATUSES });
const PaceUnit = builder.enumType('PaceUnit', { values: PACE_UNITS });

const PACE = 'The most requests that all runs together send through it in each pacePer. 0 is no limit.';

const TypeDetails = objectType<Definition>('ConnectionTypeDetails', (t) => ({
  id: t.expose('id', { type: ConnectionType }),
  title: t.exposeString('title'),
  family: t.exposeString('family', { nullable: true }),
  definition: t.field({
    type: 'JSON',
    description: 'All of it, with its fields.',
    resolve: (type) => type as unknown as Json,
  }),
}));

const Setting = objectType<[name: string, value: string]>('ConnectionSetting', (t) => ({
  name: t.string({ resolve: ([name]) => name }),
  value: t.string({ resolve: ([, value]) => value }),
}));

const SecretField = objectType<ConnectionRecord['secretFields'][number]>('ConnectionSecretField', (t) => ({
  name: t.exposeString('field'),
  secretId: t.exposeID('secretId', {
    nullable: true,
    description: 'Null when the connection has its own value.',
  }),
}));

const Check = objectType<NonNullable<ConnectionRecord['lastCheck']>>('ConnectionCheck', (t) => ({
  ok: t.exposeBoolean('ok'),
  message: t.exposeString('message'),
  at: t.expose('at', { type: 'DateTime' }),
}));

const Use = objectType<User>('ConnectionUse', {
  description: 'A workflow whose newest or active version uses the connection.',
  fields: (t) => ({
    id: t.exposeID('id'),
    name: t.exposeString('name'),
    active: t.boolean({
      description: 'Its active version does.',
      resolve: ({ activeIn }) => activeIn.length > 0,
    }),
  }),
});

const Connection = objectType<ConnectionRecord>('Connection', {
  description: 'A credential for an outside service, and the hosts that it may be sent to.',
  fields: (t) => ({
    id: t.exposeID('id'),
    environment: t.exposeString('environment'),
    name: t.exposeString('name'),
    type: t.expose('type', { type: ConnectionType }),
    hosts: t.exposeStringList('hosts'),
    testUrl: t.exposeString('testUrl', { nullable: true }),
    pace: t.exposeInt('pace', { description: PACE }),
    pacePer: t.expose('pacePer', { type: PaceUnit }),
    settings: t.field({
      type: [Setting],
      description: 'The fields that are not secret.',
      resolve: ({ settings }) => Object.entries(settings),
    }),
    secretFields: t.expose('secretFields', { type: [SecretField], description: 'Those that are set.' }),
    status: t.expose('status', { type: ConnectionStatus }),
    lastCheck: t.expose('lastCheck', {
      type: Check,
      nullable: true,
      description: 'The last test or sign-in.',
    }),
    usedBy: t.expose('usedBy', { type: [Use] }),
    usedByAssistant: t.exposeBoolean('usedByAssistant', { description: "It is the assistant's model." }),
    updatedAt: t.expose('updatedAt', { type: 'DateTime' }),
  }),
});

const Choice = objectType<ConnectionChoice>('ConnectionChoice', (t) => ({
  name: t.exposeString('name'),
  type: t.expose('type', { type: ConnectionType }),
  hosts: t.exposeStringList('hosts'),
}));

const FieldInput = builder.inputType('ConnectionFieldInput', {
  fields: (t) => ({
    name: t.string({ required: true }),
    value: t.string({ description: 'Empty text clears the field.' }),
    keepSpaces: t.boolean({ description: KEEP_SPACES }),
    secretId: t.id({ description: 'For a secret field: a named secret, in place of a value.' }),
  }),
});

builder.queryFields((t) => ({
  connections: t.service(listConnections, [Connection], { args: environmentArg }),
  connectionTypes: t.field({
    type: [TypeDetails],
    resolve: (_, __, context) => listConnectionTypes(context, {}),
  }),
  connectionChoices: t.service(listConnectionChoices, [Choice], {
    description: 'The connections that a node can name.',
    args: environmentArg,
  }),
  oauthRedirectUrl: t.string({
    description: 'The address to register with an OAuth provider.',
    async resolve(_, __, context) {
      await context.actor();
      return oauthRedirectUrl(originOf(context));
    },
  }),
}));

builder.mutationFields((t) => ({
  createConnection: t.service(createConnection, Connection, {
    args: {
      name: t.arg.string({ required: true }),
      type: t.arg({ type: ConnectionType, required: true }),
      hosts: t.arg.stringList({ required: true }),
      fields: t.arg({ type: [FieldInput], required: true }),
      testUrl: t.arg.string(),
      pace: t.arg.int({ description: PACE }),
      pacePer: t.arg({ type: PaceUnit }),
      ...environmentArg,
    },
  }),
  updateConnection: t.service(updateConnection, Connection, {
    description: 'What is left out stays. Adding a host or changing the token URL takes the secret too.',
    args: {
      ...idArg,
      name: t.arg.string(),
      hosts: t.arg.stringList(),
      fields: t.arg({ type: [FieldInput] }),
      testUrl: t.arg.string(),
      pace: t.arg.int({ description: PACE }),
      pacePer: t.arg({ type: PaceUnit }),
    },
  }),
  deleteConnection: t.service(deleteConnection, 'ID', {
    description: 'Refused while an active workflow uses it.',
    args: asSeenArgs,
  }),
  testConnection: t.service(testConnection, Connection, {
    description: 'Sends one GET with it. The outcome is in lastCheck.',
    args: idArg,
  }),
  startConnectionSignIn: t.string({
    extensions: { passkey: startSignIn.passkey },
    description: "Gives the address of the OAuth provider's consent page, for the caller's own browser.",
    args: idArg,
    resolve: (_, { id }, context) => startSignIn(context, { id, origin: originOf(context) }),
  }),
}));
