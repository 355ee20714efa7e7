import { defineNode } from '@/lib/node-kit/define-node';
import { isTemplate } from '@/lib/node-kit/expressions/template';
import { ifItemsDifferField, keepingFirstItem } from '../app/fields';
import { appProblems } from '../app/problems';

export default defineNode({
  type: 'app_input',
  version: 2,
  upgrades: { 2: keepingFirstItem },
  title: 'Update Input',
  description: "Sets the choices, limits, visibility or enabled state of an app's input from data.",
  gives: 'One item: {input}, and those of choices, min, max, visible and enabled that are set.',
  category: 'app',
  keywords: ['app', 'choices', 'options', 'dropdown', 'dependent', 'dynamic'],
  icon: 'SlidersHorizontal',
  order: 470,
  fields: {
    input: { kind: 'text', label: 'Input', required: true, placeholder: 'filters.region', help: 'Its id.' },
    choices: {
      kind: 'value',
      label: 'Choices',
      placeholder: '{{ $json.region }}',
      help: 'Each item gives a choice or a list of them: a text, or { value, label, disabled }. Repeats are dropped.',
    },
    min: { kind: 'value', label: 'Minimum', help: 'Left empty, it stays as the App trigger has it.' },
    max: { kind: 'value', label: 'Maximum' },
    visible: { kind: 'value', label: 'Visible', help: 'True or false.' },
    enabled: { kind: 'value', label: 'Enabled', help: 'True or false.' },
    ifItemsDiffer: { ...ifItemsDifferField, help: 'In anything but their choices.' },
  },
  effect: () => 'none',
  checkWorkflow: appProblems,
  summary: ({ input }) => String(input) || 'No input yet',
  check: ({ input }) =>
    isTemplate(input) ? [{ param: 'input', message: "Type the input's id, with no expression." }] : [],
});
