import { defineTrigger } from '@/lib/node-kit/define-trigger';
import { idFrom, placeFaults, placeFields } from '../app/fields';
import { appProblems } from '../app/problems';

export default defineTrigger({
  type: 'app_action',
  title: 'Action trigger',
  defaultName: 'Action',
  description: "Puts a button on the app's page, which starts a run.",
  gives: "One item with the app's inputs by name, nested by section.",
  keywords: ['app', 'button', 'submit', 'press'],
  icon: 'SquareMousePointer',
  order: 440,
  fields: {
    ...placeFields,
    help: { kind: 'text', label: 'Help', help: 'What pressing it does.' },
    exposed: { kind: 'boolean', label: 'Agents may press it', help: 'The person is still asked each time.' },
  },
  starts: () => ({ by: 'event', event: 'app_used' }),
  sample: (_params, _now, inputs) => inputs,
  checkWorkflow: appProblems,
  summary: (params) => `When ${params.label || idFrom(params) || 'its button'} is pressed`,
  check: (params) => placeFaults(params, ['label', 'help']),
});
