// Parameters that the AI nodes share.

import { type Json, type JsonObject, objectsIn } from '@/lib/base/json';
import { quote } from '@/lib/base/text';
import type { ParamFault } from '@/lib/node-kit/check-params';
import { fileField, keepInputField } from '@/lib/node-kit/common-fields';
import { isTemplate } from '@/lib/node-kit/expressions/template';
import type { Field, Fields, ValuesOf } from '@/lib/node-kit/fields';

export const modelFields = {
  connection: { kind: 'connection', label: 'Connection', required: true, accepts: ['model'] },
  model: {
    kind: 'text',
    label: 'Model',
    required: true,
    placeholder: 'gpt-4o-mini',
    help: "The provider's name for it.",
  },
} as const satisfies Fields;

export const tuningFields = {
  temperature: {
    kind: 'text',
    minor: true,
    label: 'Temperature',
    placeholder: "The model's own",
    help: 'From 0 to 2.',
  },
  maxTokens: {
    kind: 'number',
    minor: true,
    label: 'Most tokens in an answer',
    default: 0,
    min: 0,
    max: 1_000_000,
    help: '0 leaves it to the provider.',
  },
  timeoutSeconds: {
    kind: 'number',
    minor: true,
    label: 'Timeout in seconds',
    default: 300,
    min: 0.1,
    max: 3_600,
    help: 'For each answer of the model.',
  },
  extraFields: {
    kind: 'json',
    minor: true,
    label: 'Extra fields',
    placeholder: '{ "top_p": 0.9 }',
    help: "Added to each request, as the provider's own API names them.",
  },
} as const satisfies Fields;

export type ModelParams = ValuesOf<typeof modelFields & typeof tuningFields>;

export const instructionsField = {
  kind: 'text',
  label: 'Instructions',
  multiline: true,
  help: 'Sent as the system message.',
} as const satisfies Field;

export const textField = {
  kind: 'text',
  label: 'Text',
  multiline: true,
  required: true,
  placeholder: '{{ $json.text }}',
} as const satisfies Field;

export const promptFields = {
  prompt: { ...textField, label: 'Prompt', placeholder: 'Summarize this: {{ $json.text }}' },
  attach: {
    kind: 'select',
    minor: true,
    label: 'Attach',
    options: {
      none: 'Nothing',
      files: "All of the item's files",
      file: 'One image or PDF of the item',
      images: "Only the item's images, if it has any",
    },
  },
  file: { ...fileField, showWhen: { attach: ['file'] } },
} as const satisfies Fields;

export const schemaField = {
  kind: 'json',
  label: 'JSON Schema',
  required: true,
  placeholder: '{ "type": "object", "properties": { … } }',
} as const satisfies Field;

export const answerFields = {
  answer: {
    kind: 'select',
    label: 'Answer with',
    options: { text: 'Text', json: 'Any JSON object', schema: 'JSON that fits a schema' },
  },
  schema: { ...schemaField, showWhen: { answer: ['schema'] } },
} as const satisfies Fields;

export const resultFields = {
  into: {
    kind: 'text',
    label: 'Put the result in',
    default: 'output',
    help: "Left empty, an object's fields go straight into the item.",
  },
  keepInput: keepInputField,
} as const satisfies Fields;

/** A value that the model is to give: a field to extract, or a parameter of a tool. */
export const slotFields = {
  name: { kind: 'text', label: 'Name', required: true },
  description: { kind: 'text', label: 'Description' },
  type: {
    kind: 'select',
    label: 'Type',
    options: {
      string: 'Text',
      number: 'Number',
      boolean: 'True or false',
      date: 'Date',
      list: 'List of texts',
      json: 'Any JSON',
    },
  },
  required: { kind: 'boolean', label: 'Required', default: true },
} as const satisfies Fields;

export type Slot = ValuesOf<typeof slotFields>;

export function modelSummary({ model }: JsonObject): string {
  return String(model) || 'No model yet';
}

export function modelReach({ model }: JsonObject): string {
  return isTemplate(model)
    ? 'A language model that the run chooses'
    : `The language model ${quote(String(model))}`;
}

export const TEMPERATURE_FAULT = 'Expected a number from 0 to 2.';

export function isTemperature(text: string): boolean {
  return Number(text) >= 0 && Number(text) <= 2;
}

export function tuningFaults({ temperature = '' }: JsonObject): ParamFault[] {
  if (isTemplate(temperature) || isTemperature(String(temperature))) return [];
  return [{ param: 'temperature', message: `Temperature: ${TEMPERATURE_FAULT}` }];
}

/** Rows, each with its path, whose name an earlier one has. */
export function repeatedNames(rows: readonly (readonly [path: string, row: JsonObject])[]): ParamFault[] {
  const names = rows.map(([, { name }]) => String(name).trim());
  return rows.flatMap(([path], index) => {
    const name = names[index] ?? '';
    if (name === '' || names.indexOf(name) === index) return [];
    return { param: `${path}.name`, message: `The name ${quote(name)} is used twice. Choose another.` };
  });
}

export function rowsWithPaths(path: string, list: Json | undefined): [path: string, row: JsonObject][] {
  return objectsIn(list).map((row, index) => [`${path}.${index}`, row]);
}
