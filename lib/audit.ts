/** Everything that the audit log records, in the words of its page. The keys are public API. */
export const AUDIT_ACTIONS = {
  'workflow.create': 'Created a workflow',
  'workflow.save': 'Saved a draft',
  'workflow.activate': 'Activated a workflow',
  'workflow.deactivate': 'Deactivated a workflow',
  'workflow.archive': 'Archived a workflow',
  'workflow.restore': 'Restored a workflow',
  'workflow.move': 'Moved a workflow',
  'workflow.delete': 'Deleted a workflow',
  'workflow.listen': 'Listened for a test event',
  'workflow.stop_listening': 'Stopped listening for a test event',
  'embed_link.create': 'Created an embed link',
  'embed_link.revoke': 'Revoked an embed link',
  'run.start': 'Started a run',
  'run.test': 'Started a test run',
  'run.cancel': 'Cancelled a run',
  'api_key.create': 'Created an API key',
  'api_key.revoke': 'Revoked an API key',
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
  'project.create': 'Created a project',
  'project.rename': 'Renamed a project',
  'organization.create': 'Created the organization',
  'organization.rename': 'Renamed the organization',
  'workspace.create': 'Created a workspace',
  'workspace.rename': 'Renamed the workspace',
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
} as const satisfies Record<`${string}.${string}`, string>;

export type AuditAction = keyof typeof AUDIT_ACTIONS;

export const MAX_EXPORTED_EVENTS = 50_000;

/** What the person had to do with a change: made it, allowed it in the dialog, or was not asked. */
export const CONFIRMATIONS = ['OWN_ACTION', 'ALLOWED', 'NOT_ASKED'] as const;
export type Confirmation = (typeof CONFIRMATIONS)[number];
