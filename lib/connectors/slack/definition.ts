import { atLimitField, upgradeCap } from '@/lib/node-kit/caps';
import { escapeValuesField } from '@/lib/node-kit/common-fields';
import { defineServiceNode, extraField, limitField } from '@/lib/node-kit/define-service-node';
import { isOneExpression } from '@/lib/node-kit/expressions/parse-template';

const MESSAGE = ['channel', 'text', 'format', 'blocks', 'escapeValues', 'timestampInto', 'extra'] as const;
const CAP = ['limit', 'atLimit'] as const;

export default defineServiceNode({
  type: 'slack',
  version: 2,
  upgrades: {
    2: (params) => ({
      ...upgradeCap(params, 'limit'),
      escapeValues: !(params.format === 'mrkdwn' && !params.blocks && isOneExpression(params.text)),
    }),
  },
  title: 'Slack',
  description: 'Sends, changes and reads Slack messages, and looks up channels and people.',
  keywords: ['chat', 'message', 'notify', 'channel', 'thread', 'alert'],
  icon: 'Hash',
  order: 80,
  accepts: ['slack'],
  subject: 'channel',
  operations: {
    send_message: {
      label: 'Send a message',
      effect: 'write',
      gives: '{ok, channel, ts, message}.',
      uses: [...MESSAGE, 'thread', 'onlyFor'],
    },
    update_message: {
      label: 'Change a message',
      effect: 'write',
      gives: '{ok, channel, ts, text}.',
      uses: [...MESSAGE, 'timestamp'],
    },
    delete_message: {
      label: 'Delete a message',
      effect: 'write',
      gives: '{ok, channel, ts}.',
      uses: ['channel', 'timestamp', 'timestampInto'],
    },
    add_reaction: {
      label: 'Add a reaction',
      effect: 'write',
      gives: '{ok}.',
      uses: ['channel', 'timestamp', 'emoji'],
    },
    list_messages: {
      label: "List a channel's messages",
      effect: 'read',
      gives: 'An item for each message: {ts, user, text, thread_ts, …}.',
      uses: ['channel', ...CAP, 'extra'],
    },
    list_replies: {
      label: "List a thread's messages",
      effect: 'read',
      gives: 'An item for each message: {ts, user, text, thread_ts, …}.',
      uses: ['channel', 'timestamp', ...CAP, 'repeatFirst', 'extra'],
    },
    list_channels: {
      label: 'List channels',
      effect: 'read',
      gives: 'An item for each channel: {id, name, is_private, …}.',
      uses: [...CAP, 'extra'],
    },
    list_users: {
      label: 'List people',
      effect: 'read',
      gives: 'An item for each person: {id, name, real_name, profile, …}.',
      uses: CAP,
    },
    get_user: {
      label: 'Look up a person',
      effect: 'read',
      gives: '{id, name, real_name, profile, …}.',
      uses: ['user'],
    },
  },
  fields: {
    channel: {
      kind: 'text',
      label: 'Channel',
      required: true,
      placeholder: 'C0123456789',
      help: "Its ID or its link. A new message also takes a #name, or a person's ID.",
      lookup: { name: 'channels' },
    },
    timestamp: {
      kind: 'text',
      label: 'Message',
      required: true,
      placeholder: '{{ $json.ts }}',
      help: 'Its timestamp.',
    },
    text: { kind: 'text', label: 'Text', multiline: true, markup: { mrkdwn: 'slack' } },
    format: {
      kind: 'select',
      label: 'Read the text as',
      options: { plain: 'Plain text', mrkdwn: 'Slack markup, with links and mentions' },
    },
    blocks: {
      kind: 'json',
      minor: true,
      label: 'Blocks',
      help: 'Block Kit JSON. The text then serves the notification.',
      markup: 'blockKit',
    },
    escapeValues: escapeValuesField,
    thread: { kind: 'text', label: 'Reply in thread', help: "The timestamp of the thread's first message." },
    repeatFirst: { kind: 'boolean', rare: true, label: 'Give the first message again with each page' },
    onlyFor: {
      kind: 'text',
      minor: true,
      label: 'Show it only to',
      refuses: 'empty',
      help: "A person's ID. Slack does not keep such a message.",
    },
    emoji: { kind: 'text', label: 'Emoji', required: true, placeholder: 'white_check_mark' },
    user: { kind: 'text', label: 'Person', required: true, help: 'An ID or an e-mail address.' },
    limit: limitField,
    atLimit: atLimitField,
    timestampInto: {
      kind: 'text',
      minor: true,
      label: "Put the message's timestamp in",
      required: true,
      default: 'ts',
    },
    extra: extraField('{ "unfurl_links": false }'),
  },
  check: ({ operation, text, blocks, extra }) =>
    (operation === 'send_message' || operation === 'update_message') && !text && !blocks && !extra
      ? [{ param: 'text', message: 'A message needs text or blocks.' }]
      : [],
});
