import { fieldNameField, fieldNamesField } from '@/lib/node-kit/common-fields';
import { defineNode } from '@/lib/node-kit/define-node';
import { labelOf } from '@/lib/node-kit/fields';
import {
  hiddenFromAgentsField,
  idFrom,
  ifItemsDifferField,
  keepingFirstItem,
  placeFaults,
  placeFields,
} from '../app/fields';
import { appProblems } from '../app/problems';
import type { ChartKind, OutputKind } from '../app/protocol';

const KINDS = {
  text: 'Text',
  code: 'Code',
  number: 'Number',
  table: 'Table',
  chart: 'Chart',
} as const satisfies Partial<Record<OutputKind, string>>;

const CHARTS = { bar: 'Bars', line: 'Lines', area: 'Areas', pie: 'Pie' } as const satisfies Record<
  ChartKind,
  string
>;

export default defineNode({
  type: 'app_output',
  version: 2,
  upgrades: { 2: keepingFirstItem },
  title: 'App Output',
  description: "Shows its items on the app's page, as text, code, a number, a table or a chart.",
  gives: 'What is shown of each item: {text}, {value, unit}, or the fields of the table or chart.',
  category: 'app',
  keywords: ['dashboard', 'show', 'display', 'plot', 'graph', 'render'],
  icon: 'ChartColumn',
  order: 460,
  fields: {
    ...placeFields,
    kind: { kind: 'select', label: 'Show as', default: 'table', options: KINDS },
    text: {
      kind: 'text',
      label: 'Text',
      multiline: true,
      placeholder: '{{ $json.summary }}',
      help: 'Each item gives a line.',
      showWhen: { kind: ['text', 'code'] },
    },
    language: { kind: 'text', label: 'Language', placeholder: 'json', showWhen: { kind: ['code'] } },
    value: {
      kind: 'value',
      label: 'Number',
      required: true,
      placeholder: '{{ $json.total }}',
      showWhen: { kind: ['number'] },
    },
    ifItemsDiffer: { ...ifItemsDifferField, showWhen: { kind: ['number'] } },
    unit: { kind: 'text', label: 'Unit', placeholder: 'USD', showWhen: { kind: ['number'] } },
    decimals: {
      kind: 'select',
      label: 'Decimals',
      options: [{ value: 'auto', label: 'As it has' }, '0', '1', '2', '3', '4'],
      showWhen: { kind: ['number'] },
    },
    columns: {
      ...fieldNamesField,
      label: 'Columns',
      required: false,
      help: 'Names, with commas between them. Left empty, all fields are shown.',
      showWhen: { kind: ['table'] },
    },
    chart: { kind: 'select', label: 'Chart', options: CHARTS, showWhen: { kind: ['chart'] } },
    x: {
      ...fieldNameField,
      label: 'Field with the labels',
      placeholder: 'month',
      showWhen: { kind: ['chart'] },
    },
    series: {
      ...fieldNamesField,
      label: 'Fields with the numbers',
      placeholder: 'revenue, cost',
      showWhen: { kind: ['chart'] },
    },
    hiddenFromAgents: hiddenFromAgentsField,
  },
  effect: () => 'none',
  checkWorkflow: appProblems,
  summary: (params) => [labelOf(KINDS, params.kind), idFrom(params)].filter(Boolean).join(': '),
  check: (params) => placeFaults(params, ['label', 'language', 'columns', 'x', 'series']),
});
