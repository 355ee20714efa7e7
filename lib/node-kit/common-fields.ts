import { type Json, objectsIn } from '@/lib/base/json';
import type { Field, Fields } from './fields';

export const intoField = {
  kind: 'text',
  label: 'Put the result in',
  required: true,
  default: 'data',
} as const satisfies Field;

export const keepInputField = {
  kind: 'boolean',
  label: 'Keep the other input fields',
  default: true,
} as const satisfies Field;

export const fieldNameField = {
  kind: 'text',
  label: 'Field',
  holds: 'name',
  required: true,
} as const satisfies Field;

export const fieldNamesField = {
  kind: 'text',
  label: 'Fields',
  holds: 'names',
  required: true,
  placeholder: 'id, customer.name',
  help: 'Names, with commas between them.',
} as const satisfies Field;

export const optionalFieldsField = {
  kind: 'boolean',
  minor: true,
  label: 'Go on when no item has a field',
  help: 'Otherwise such a name fails the step, since it is most likely mistyped.',
} as const satisfies Field;

export const fileField = {
  kind: 'text',
  label: 'File',
  help: "Its key among the item's files. Leave it empty when the item has one file.",
} as const satisfies Field;

/** For a node that reads a text, or a file that came with the item. */
export const sourceFields = {
  source: { kind: 'select', label: 'Read from', options: { text: 'Text', file: 'A file of the item' } },
  text: {
    kind: 'value',
    label: 'Text',
    required: true,
    placeholder: '{{ $json.data }}',
    showWhen: { source: ['text'] },
  },
  file: { ...fileField, showWhen: { source: ['file'] } },
} as const satisfies Fields;

export const textSourceFields = {
  ...sourceFields,
  encoding: {
    kind: 'select',
    minor: true,
    label: 'Encoding',
    options: {
      'utf-8': 'UTF-8',
      'utf-16le': 'UTF-16',
      'windows-1252': 'Western (Windows-1252, Latin-1)',
      'iso-8859-1': 'Western, with no € or curly quotes (ISO-8859-1)',
      'windows-1250': 'Central European (Windows-1250)',
      'windows-1251': 'Cyrillic (Windows-1251)',
      shift_jis: 'Japanese (Shift JIS)',
      gb18030: 'Chinese (GB 18030)',
    },
    showWhen: { source: ['file'] },
  },
} as const satisfies Fields;

/** The same fields, applying only to the listed operations. */
export function forOperations<const F extends Fields>(operations: readonly string[], fields: F): F {
  const entries = Object.entries(fields).map(([name, field]) => [
    name,
    { ...field, showWhen: { operation: operations, ...field.showWhen } },
  ]);
  return Object.fromEntries(entries);
}

/** One column of a list's rows, for a card: "total, name". */
export function joinColumn(rows: Json | undefined, column: string): string {
  const values = objectsIn(rows).map((row) => row[column]);
  return values.filter(Boolean).join(', ') || 'No fields yet';
}

/** As `escapeValues`, for text that is read as markup. A field's `markup` says which. */
export const escapeValuesField = {
  kind: 'boolean',
  minor: true,
  label: 'Keep what expressions give as text',
  default: true,
  help: 'Turn it off when they give markup that you trust.',
} as const satisfies Field;
