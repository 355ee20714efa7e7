import { escapeValuesField } from '@/lib/node-kit/common-fields';
import { defineNode } from '@/lib/node-kit/define-node';
import type { ValuesOf } from '@/lib/node-kit/fields';

const sendEmailNode = defineNode({
  type: 'send_email',
  title: 'Send Email',
  description: 'Sends one message for each item through an SMTP server, and gives what the server answered.',
  gives: 'For each message, {messageId, accepted, envelope, response}.',
  category: 'service',
  keywords: ['smtp', 'mail', 'e-mail', 'notify', 'attachment', 'gmail', 'outlook'],
  icon: 'Mail',
  order: 130,
  fields: {
    connection: { kind: 'connection', label: 'Connection', required: true, accepts: ['smtp'] },
    from: { kind: 'text', label: 'From', required: true, placeholder: 'Shop <shop@example.com>' },
    to: { kind: 'text', label: 'To', required: true, help: 'Addresses, with commas between them.' },
    subject: { kind: 'text', label: 'Subject' },
    format: {
      kind: 'select',
      label: 'Format',
      options: { text: 'Text', html: 'HTML', both: 'Text and HTML' },
    },
    text: { kind: 'text', label: 'Text', multiline: true, showWhen: { format: ['text', 'both'] } },
    html: {
      kind: 'text',
      label: 'HTML',
      multiline: true,
      markup: { html: 'html', both: 'html' },
      showWhen: { format: ['html', 'both'] },
    },
    escapeValues: { ...escapeValuesField, showWhen: { format: ['html', 'both'] } },
    attachments: {
      kind: 'text',
      label: 'Attachments',
      help: "Keys among the item's files, with commas between them, or * for all.",
    },
    cc: { kind: 'text', label: 'Cc' },
    bcc: { kind: 'text', label: 'Bcc' },
    replyTo: { kind: 'text', label: 'Reply to' },
  },
  effect: () => 'write',
  itemsAtOnce: () => 1,
  summary: ({ to }) => (to ? `To ${to}` : 'No recipient yet'),
  reaches: ({ to, cc, bcc }) => `E-mail to ${[to, cc, bcc].filter(Boolean).join(', ') || 'nobody yet'}`,
});

export default sendEmailNode;

export type EmailParams = ValuesOf<typeof sendEmailNode.fields>;
