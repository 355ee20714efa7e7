import { defineNode } from '@/lib/node-kit/define-node';

export default defineNode({
  type: 'stop_and_error',
  title: 'Stop and Error',
  description: 'Fails the run with a message of your own.',
  gives: 'Nothing: the step fails.',
  category: 'flow',
  keywords: ['throw', 'fail', 'abort', 'raise'],
  icon: 'OctagonX',
  order: 350,
  outputs: [],
  fields: {
    message: {
      kind: 'text',
      label: 'Message',
      required: true,
      multiline: true,
      placeholder: 'Order {{ $json.id }} has no address',
      help: 'Expressions read the first item.',
    },
  },
  effect: () => 'none',
  summary: ({ message }) => String(message) || 'No message yet',
});
