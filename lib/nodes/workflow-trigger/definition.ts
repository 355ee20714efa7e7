import { defineTrigger } from '@/lib/node-kit/define-trigger';

export default defineTrigger({
  type: 'workflow_trigger',
  title: 'Workflow trigger',
  defaultName: 'When called',
  description:
    "Starts the workflow when another one's Call Workflow node calls it, with the items that it sends.",
  gives: 'The items that the caller sent, with only the listed fields if there are any.',
  keywords: [
    'called',
    'sub-workflow',
    'subworkflow',
    'child',
    'execute',
    'execute workflow trigger',
    'when executed by another workflow',
  ],
  icon: 'LogIn',
  order: 50,
  fields: {
    fields: {
      kind: 'list',
      label: 'Fields to take',
      rowLabel: 'Field',
      help: 'Its items then have just these, with null for a missing one. With none, items come as they were sent.',
      fields: { name: { kind: 'text', label: 'Name', required: true } },
    },
  },
  starts: () => ({ by: 'event', event: 'called' }),
  summary: () => 'When another workflow calls',
});
