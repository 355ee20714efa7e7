import type { JsonObject } from '@/lib/base/json';
import { defineNode } from '@/lib/node-kit/define-node';
import {
  instructionsField,
  modelFields,
  modelReach,
  modelSummary,
  textField,
  tuningFaults,
  tuningFields,
} from '../ai/fields';
import { FALLBACK_PORT, movedOutputs, outputFaults, routesOf } from '../switch/outputs';

/** Categories are named, checked and followed through edits as the outputs of a Switch are. */
function asSwitch({ categories = [], fallback = false }: JsonObject): JsonObject {
  return { operation: 'expression', outputs: categories, fallback };
}

export function categoryPorts(params: JsonObject): string[] {
  return routesOf(asSwitch(params));
}

export default defineNode({
  type: 'ai_classify',
  title: 'AI Classify',
  description: 'Has a language model choose a category for each item, and sends the item to that output.',
  gives: "Each item unchanged, on its category's output or on fallback.",
  category: 'ai',
  keywords: ['llm', 'model', 'categorize', 'label', 'triage', 'text classifier', 'sentiment analysis'],
  icon: 'Tags',
  order: 400,
  outputs: [FALLBACK_PORT],
  ports: (params) => ({ outputs: [...categoryPorts(params), ...(params.fallback ? [FALLBACK_PORT] : [])] }),
  movedOutputs: (before, after) => movedOutputs(asSwitch(before), asSwitch(after)),
  fields: {
    ...modelFields,
    text: textField,
    categories: {
      kind: 'list',
      label: 'Categories',
      rowLabel: 'Category',
      required: true,
      fields: {
        output: { kind: 'text', label: 'Name', required: true },
        description: { kind: 'text', label: 'Description', placeholder: 'What belongs in it' },
      },
    },
    several: { kind: 'boolean', label: 'An item may be in several categories' },
    fallback: {
      kind: 'boolean',
      label: 'Add a fallback output',
      default: true,
      help: 'It gets the items that fit no category. Without it they are dropped.',
    },
    instructions: instructionsField,
    ...tuningFields,
  },
  effect: () => 'read',
  isBilled: true,
  itemsAtOnce: () => 1,
  summary: modelSummary,
  reaches: modelReach,
  check: (params) => [
    ...outputFaults(asSwitch(params)).map(({ param, message }) => ({
      param: param.replace('outputs', 'categories'),
      message: message.replace('A Switch', 'This node'),
    })),
    ...tuningFaults(params),
  ],
});
