import { plural } from '@/lib/base/text';
import { defineNode } from '@/lib/node-kit/define-node';
import { conditionsField, ignoreCaseField, matchField } from '../if/conditions';
import { FALLBACK_PORT, MAX_OUTPUTS, movedOutputs, outputFaults, routesOf } from './outputs';

export default defineNode({
  type: 'switch',
  title: 'Switch',
  description: 'Sends each item to one of several outputs.',
  gives:
    'Each item unchanged, on the output that its rule or route names (1, 2, … if unnamed), or on fallback.',
  category: 'flow',
  keywords: ['route', 'router', 'case', 'branch', 'condition'],
  icon: 'Signpost',
  order: 200,
  outputs: [FALLBACK_PORT],
  ports: (params) => ({
    outputs: [...routesOf(params), ...(params.fallback ? [FALLBACK_PORT] : [])],
  }),
  movedOutputs,
  fields: {
    operation: {
      kind: 'select',
      label: 'Operation',
      options: { rules: 'Route by rules', expression: 'Route by an expression' },
    },
    rules: {
      kind: 'list',
      label: 'Rules',
      rowLabel: 'Rule',
      required: true,
      showWhen: { operation: ['rules'] },
      fields: {
        output: {
          kind: 'text',
          label: 'Output name',
          help: "Each rule has an output. Left empty, its name is the rule's number.",
        },
        conditions: conditionsField,
        match: { ...matchField, label: 'Matches when' },
      },
    },
    sendTo: {
      kind: 'select',
      label: 'Send an item to',
      options: { first: 'The first rule that matches', all: 'Every rule that matches' },
      showWhen: { operation: ['rules'] },
    },
    ignoreCase: { ...ignoreCaseField, showWhen: { operation: ['rules'] } },
    outputs: {
      kind: 'list',
      label: 'Outputs',
      rowLabel: 'Output',
      required: true,
      showWhen: { operation: ['expression'] },
      fields: { output: { kind: 'text', label: 'Name', help: "Left empty, it is the output's number." } },
      help: `Up to ${MAX_OUTPUTS}.`,
    },
    route: {
      kind: 'value',
      label: 'Send to',
      required: true,
      placeholder: '{{ $json.topic }}',
      help: "An output's name, its number counted from 1, or a list of them.",
      showWhen: { operation: ['expression'] },
    },
    fallback: {
      kind: 'boolean',
      label: 'Add a fallback output',
      default: true,
      help: 'It gets the items that match nothing. Without it they are dropped.',
    },
    otherwise: {
      kind: 'text',
      minor: true,
      label: 'Send the rest to',
      help: "An output's name or number, for the items that match nothing.",
      showWhen: { fallback: [false] },
    },
    mustMatch: {
      kind: 'boolean',
      label: 'Fail an item that matches nothing',
      showWhen: { operation: ['expression'], fallback: [false], otherwise: [''] },
    },
  },
  effect: () => 'none',
  summary: (params) => plural(routesOf(params).length, params.operation === 'rules' ? 'rule' : 'route'),
  check: outputFaults,
});
