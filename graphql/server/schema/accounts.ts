import { needsSetupCode } from '@/lib/server/auth/setup-code';
import { publicAddress } from '@/lib/server/config';
import {
  type Device,
  listDevices,
  renameAccount,
  signOutOtherDevices,
} from '@/lib/services/accounts/account';
import { listOwnKeys, type OwnKey } from '@/lib/services/accounts/keys';
import { hasPassword, listKeysOfResetLink, resetLinkWorks } from '@/lib/services/accounts/passwords';
import type { Person } from '@/lib/services/accounts/person';
import { hasAuthenticatorApp } from '@/lib/services/accounts/second-factors';
import { listPasskeys, type Passkey } from '@/lib/services/passkeys/records';
import { declaring } from '@/lib/services/service';
import { listMemberships } from '@/lib/services/workspaces/membership';
import { mayCreateOrganization } from '@/lib/services/workspaces/organizations';
import { getSignUpMode, SIGN_UP_MODES } from '@/lib/services/workspaces/sign-up';
import { builder, objectType } from './builder';
import { MembershipType } from './workspaces';

const DeviceType = objectType<Device>('Device', {
  description: 'A browser or program that is signed in to the account.',
  fields: (t) => ({
    id: t.exposeID('id'),
    isCurrent: t.exposeBoolean('isCurrent'),
    userAgent: t.exposeString('userAgent', { nullable: true }),
    address: t.exposeString('address', { nullable: true }),
    signedInAt: t.expose('signedInAt', { type: 'DateTime' }),
  }),
});

const OwnKeyType = objectType<OwnKey>('OwnKey', {
  description: "An API key of the account's, in any of its workspaces.",
  fields: (t) => ({
    id: t.exposeID('id'),
    name: t.exposeString('name'),
    workspaceName: t.exposeString('workspaceName'),
    lastUsedAt: t.expose('lastUsedAt', { type: 'DateTime', nullable: true }),
    servesMcp: t.exposeBoolean('servesMcp', { description: 'Such a key ends with the password.' }),
  }),
});

const PasskeyType = objectType<Passkey>('Passkey', (t) => ({
  id: t.exposeID('id'),
  name: t.exposeString('name'),
  isSynced: t.exposeBoolean('backedUp', { description: 'Its keeper copies it to other devices.' }),
  createdAt: t.expose('createdAt', { type: 'DateTime' }),
}));

const Account = objectType<Person>('Account', {
  description: 'The signed-in person, whether or not they are in a workspace.',
  fields: (t) => ({
    id: t.id({ resolve: ({ user }) => user.id }),
    name: t.string({ resolve: ({ user }) => user.name }),
    email: t.string({ resolve: ({ user }) => user.email }),
    hasPassword: t.boolean({ resolve: ({ user }, _, { db }) => hasPassword(db, user.id) }),
    passkeys: t.field({ type: [PasskeyType], resolve: ({ user }, _, { db }) => listPasskeys(db, user.id) }),
    hasAuthenticatorApp: t.boolean({ resolve: ({ user }, _, { db }) => hasAuthenticatorApp(db, user.id) }),
    mayCreateOrganization: t.boolean({ resolve: (_, __, context) => mayCreateOrganization(context) }),
    memberships: t.field({
      type: [MembershipType],
      resolve: ({ user }, _, { db }) => listMemberships(db, user.id),
    }),
    devices: t.field({ type: [DeviceType], resolve: (person, _, { db }) => listDevices(db, person) }),
    keys: t.field({ type: [OwnKeyType], resolve: ({ user }, _, { db }) => listOwnKeys(db, user.id) }),
  }),
});

const SignUpMode = builder.enumType('SignUpMode', { values: SIGN_UP_MODES });

const SignInOptions = objectType<{ ssoName?: string; resetsByMail: boolean }>('SignInOptions', (t) => ({
  ssoName: t.exposeString('ssoName', { nullable: true, description: 'Null with no single sign-on.' }),
  resetsByMail: t.exposeBoolean('resetsByMail'),
  passkeyOrigin: t.string({
    description: 'The one address at which passkeys work.',
    resolve: (_, __, { config }) => publicAddress(config),
  }),
  needsSetupCode: t.boolean({
    description:
      'There is no account yet, and sign-up takes the code that the server printed as `setupCode`.',
    resolve: (_, __, { db, config, request }) => needsSetupCode(db, config, request.headers),
  }),
}));

builder.queryFields((t) => ({
  account: t.field({ type: Account, resolve: (_, __, context) => context.person() }),
  signUpMode: t.field({
    type: SignUpMode,
    description: 'Needs no sign-in.',
    resolve: (_, __, { db, config }) => getSignUpMode(db, config.openSignup),
  }),
  resetLinkWorks: t.boolean({
    description: 'Needs no sign-in. False once the link has expired, or was used or replaced.',
    args: { token: t.arg.string({ required: true }) },
    resolve: (_, { token }, { db }) => resetLinkWorks(db, token),
  }),
  resetLinkKeys: t.field({
    type: [OwnKeyType],
    description: "Needs no sign-in. The keys of the link's account, while the link works.",
    args: { token: t.arg.string({ required: true }) },
    resolve: (_, { token }, { db }) => listKeysOfResetLink(db, token),
  }),
  signInOptions: t.field({
    type: SignInOptions,
    description: 'Needs no sign-in.',
    resolve: (_, __, { config }) => ({ ssoName: config.oidc?.name, resetsByMail: Boolean(config.smtpUrl) }),
  }),
}));

builder.mutationFields((t) => ({
  renameAccount: t.service(declaring('never', renameAccount), Account, {
    args: { name: t.arg.string({ required: true }) },
  }),
  signOutOtherDevices: t.service(declaring('never', signOutOtherDevices), 'Int', {
    description: 'Gives the number of devices that it signed out.',
    args: { id: t.arg.id({ description: 'Only this device.' }) },
  }),
}));
