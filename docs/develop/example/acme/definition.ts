import { atLimitField } from '@/lib/node-kit/caps';
import { defineServiceNode, limitField } from '@/lib/node-kit/define-service-node';

export default defineServiceNode({
  type: 'acme',
  title: 'Acme',
  description: 'Opens and reads tickets.',
  keywords: ['support', 'help desk'],
  icon: 'Ticket',
  accepts: ['acme'],
  subject: 'queue',
  operations: {
    open: { label: 'Open a ticket', effect: 'write', gives: '{id, title}.', uses: ['queue', 'title'] },
    list: {
      label: 'List tickets',
      effect: 'read',
      gives: 'An item for each ticket: {id, title}.',
      uses: ['queue', 'limit', 'atLimit'],
    },
    attach: { label: 'Attach a file', effect: 'write', gives: "The file's {id}.", uses: ['ticket', 'file'] },
  },
  fields: {
    queue: { kind: 'text', label: 'Queue', required: true, refuses: 'missing', lookup: { name: 'queues' } },
    title: { kind: 'text', label: 'Title', required: true },
    ticket: { kind: 'text', label: 'Ticket', required: true, refuses: 'missing' },
    file: { kind: 'text', label: 'File', help: "Left empty, the item's only file." },
    limit: limitField,
    atLimit: atLimitField,
  },
});
