import {
  fieldNamesField,
  forOperations,
  intoField,
  optionalFieldsField,
  textSourceFields,
} from '@/lib/node-kit/common-fields';
import { defineNode } from '@/lib/node-kit/define-node';

export default defineNode({
  type: 'csv',
  title: 'CSV',
  description: 'Reads CSV into items, or writes items as CSV.',
  gives: {
    read: 'An item for each row, with a text field for each column.',
    write: 'One item, with the file or the text under data or a name that you give.',
  },
  category: 'format',
  keywords: [
    'spreadsheet',
    'tsv',
    'excel',
    'table',
    'file',
    'parse',
    'export',
    'extract from file',
    'convert to file',
    'spreadsheet file',
  ],
  icon: 'Sheet',
  order: 300,
  fields: {
    operation: {
      kind: 'select',
      label: 'Operation',
      options: { read: 'Read CSV into items', write: 'Write items as CSV' },
    },
    ...forOperations(['read'], textSourceFields),
    delimiter: {
      kind: 'text',
      label: 'Delimiter',
      placeholder: ',',
      help: 'Type \\t for a tab. Left empty, reading finds a comma, semicolon, tab or bar, and writing uses a comma.',
    },
    header: { kind: 'boolean', label: 'The first row names the columns', default: true },
    ...forOperations(['read'], {
      skipLines: {
        kind: 'number',
        minor: true,
        label: 'Lines to skip at the top',
        default: 0,
        min: 0,
        max: 1_000_000,
      },
      maxRows: {
        kind: 'number',
        minor: true,
        label: 'Rows to read',
        default: 0,
        min: 0,
        max: 1_000_000,
        help: '0 reads them all.',
      },
      exact: {
        kind: 'boolean',
        rare: true,
        label: 'Read it exactly as written',
        help: 'Names keep their spaces, rows of empty cells stay, and a row of another length fails. With no header, the cells are in the field row.',
      },
      strayQuotes: {
        kind: 'boolean',
        rare: true,
        label: 'Allow a quote inside a value',
        showWhen: { exact: [true] },
      },
      skipBadRows: {
        kind: 'boolean',
        rare: true,
        label: 'Leave out rows that cannot be read',
        showWhen: { exact: [true] },
      },
      trim: { kind: 'boolean', minor: true, label: 'Trim spaces around values' },
      emptyCells: {
        kind: 'select',
        minor: true,
        label: 'Empty cells',
        options: { text: 'Become empty text', null: 'Become null', omit: 'Are left out' },
      },
    }),
    ...forOperations(['write'], {
      columns: {
        ...fieldNamesField,
        label: 'Columns',
        required: false,
        help: 'Names, with commas between them. Left empty, every field.',
      },
      optionalFields: optionalFieldsField,
      spreadLists: { kind: 'boolean', minor: true, label: 'Give each element of a list a column' },
      forSpreadsheets: {
        kind: 'boolean',
        minor: true,
        label: 'Safe for spreadsheets',
        default: true,
        help: 'Puts an apostrophe before text that would run as a formula. Turn it off only when a program reads the result.',
      },
      plain: {
        kind: 'boolean',
        rare: true,
        label: 'Add as little as possible',
        help: 'LF between lines, few quotes, and no column for an empty list or object. In place of an apostrophe, a formula fails the step, as does a lone carriage return.',
      },
      target: { kind: 'select', label: 'Write to', options: { file: 'A file', text: 'Text' } },
      fileName: {
        kind: 'text',
        label: 'File name',
        required: true,
        default: 'data.csv',
        showWhen: { target: ['file'] },
      },
      into: { ...intoField, help: "The field for the text, or the key among the item's files." },
    }),
  },
  effect: () => 'none',
  summary: ({ operation, source, target, fileName }) => {
    if (operation === 'read') return source === 'file' ? 'Read a file' : 'Read text';
    return target === 'file' ? `Write ${fileName}` : 'Write text';
  },
});
