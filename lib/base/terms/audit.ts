import type { Json, JsonObject } from '../json';

/** Everything that the audit log records, in the words of its page. The keys are public API. */
export const AUDIT_ACTIONS = {
  'workflow.create': 'Created a workflow',
  'workflow.save': 'Saved a draft',
  'workflow.activate': 'Activated a workflow',
  'workflow.deactivate': 'Deactivated a workflow',
  'workflow.promote': 'Promoted a workflow',
  'workflow.roll_back': 'Rolled a workflow back',
  'workflow.restore_version': 'Restored a version as the draft',
  'workflow.discard_draft': 'Discarded a draft',
  'workflow.archive': 'Archived a workflow',
  'workflow.restore': 'Restored a workflow',
  'workflow.move': 'Moved a workflow',
  'workflow.delete': 'Deleted a workflow',
  'workflow.listen': 'Listened for a test event',
  'workflow.stop_listening': 'Stopped listening for a test event',
  'activation_request.create': 'Asked to change an active version',
  'activation_request.approve': 'Approved a change of active version',
  'activation_request.decline': 'Declined a change of active version',
  'activation_request.withdraw': 'Withdrew a change of active version',
  'activation_request.outdate': 'Outdated a requested change of active version',
  'environment.create': 'Added an environment',
  'environment.delete': 'Removed an environment',
  'environment.set_approval': 'Changed whether an environment requires approval',
  'environment.set_protection': 'Changed whether an environment is protected',
  'embed_link.create': 'Created an embed link',
  'embed_link.revoke': 'Revoked an embed link',
  'app.set_agents': 'Changed whether agents may use an app',
  'run.start': 'Started a run',
  'run.test': 'Started a test run',
  'run.cancel': 'Cancelled a run',
  'run.pause': 'Paused a run',
  'run.resume': 'Resumed a run',
  'run.retry': 'Retried a run',
  'run.again': 'Repeated a run',
  'approval.approve': 'Approved a request',
  'approval.reject': 'Rejected a request',
  'approval.reopen': 'Took back a decision on an item',
  'api_key.create': 'Created an API key',
  'api_key.revoke': 'Revoked an API key',
  'mcp.call': 'Called a tool',
  'mcp_client.connect': 'Connected an MCP client',
  'mcp_client.revoke': 'Revoked an MCP client',
  'variable.set': 'Set a variable',
  'variable.delete': 'Deleted a variable',
  'secret.create': 'Created a secret',
  'secret.update': 'Changed a secret',
  'secret.delete': 'Deleted a secret',
  'connection.create': 'Created a connection',
  'connection.update': 'Changed a connection',
  'connection.delete': 'Deleted a connection',
  'connection.test': 'Tested a connection',
  'connection.start_sign_in': 'Began a sign-in to a service',
  'connection.sign_in': 'Came back from a sign-in to a service',
  'assistant.set_model': "Chose the assistant's model",
  'assistant.clear_model': "Cleared the assistant's model",
  'project.create': 'Created a project',
  'project.rename': 'Renamed a project',
  'project.delete': 'Deleted a project',
  'organization.create': 'Created the organization',
  'organization.rename': 'Renamed the organization',
  'organization.set_second_factor': 'Changed whether a second factor is required',
  'workspace.create': 'Created a workspace',
  'workspace.rename': 'Renamed the workspace',
  'workspace.delete': 'Deleted a workspace',
  'invitation.create': 'Invited someone',
  'invitation.revoke': 'Revoked an invitation',
  'member.join': 'Joined the workspace',
  'allowance.set': 'Set the run allowance',
  'member.change_role': 'Changed a role',
  'member.remove': 'Removed a member',
  'member.leave': 'Left the workspace',
  'account.rename': 'Changed their name',
  'account.change_password': 'Changed their password',
  'account.reset_password': 'Reset a password',
  'account.link_sso': 'Linked single sign-on',
  'account.sign_out_devices': 'Signed out other devices',
  'account.sign_in': 'Signed in',
  'account.add_passkey': 'Added a passkey',
  'account.remove_passkey': 'Removed a passkey',
  'account.add_authenticator': 'Added an authenticator app',
  'account.remove_authenticator': 'Removed their authenticator app',
  'account.renew_recovery_codes': 'Made new recovery codes',
  'account.use_recovery_code': 'Used a recovery code',
  'account.remove_second_factors': "Removed an account's passkeys and authenticator app",
  'passkey.confirm': 'Confirmed with a passkey',
} as const satisfies Record<`${string}.${string}`, string>;

export type AuditAction = keyof typeof AUDIT_ACTIONS;

export const MAX_EXPORTED_EVENTS = 50_000;

/** What the person had to do with a change: made it, allowed it in the dialog, or was not asked. */
export const CONFIRMATIONS = ['OWN_ACTION', 'ALLOWED', 'NOT_ASKED'] as const;
export type Confirmation = (typeof CONFIRMATIONS)[number];

export const CONFIRMATION_LABELS: Record<Confirmation, string> = {
  OWN_ACTION: 'Their own action',
  ALLOWED: 'Allowed by the person',
  NOT_ASKED: 'Not asked',
};

/** Who did what a `flowgrid` command did, and through which channel. */
export const COMMAND_LABELS = { who: 'A server command', channel: 'Command line' };

/** The details that the page shows, each under its name in words. */
export function shownDetails(details: JsonObject): [name: string, value: Json][] {
  return Object.entries(details)
    .filter(([key]) => !key.endsWith('Id'))
    .map(([key, value]) => [key.replace(/[A-Z]/g, ' $&').toLowerCase(), value]);
}
