import { defineTrigger, refuseExpressions } from '@/lib/node-kit/define-trigger';

export default defineTrigger({
  type: 'acme_trigger',
  title: 'Acme trigger',
  description: 'Starts the workflow when a queue has new tickets.',
  gives: 'An item for each new ticket: {id, title}.',
  keywords: ['support', 'help desk'],
  icon: 'Ticket',
  fields: {
    connection: { kind: 'connection', label: 'Connection', required: true, accepts: ['acme'] },
    queue: { kind: 'text', label: 'Queue', required: true },
  },
  starts: ({ connection, queue }) => ({ by: 'polling', everySeconds: 60, source: `${connection}/${queue}` }),
  summary: ({ queue }) => `New in ${queue || 'a queue'}`,
  check: (params) => refuseExpressions(params, ['queue']),
});
