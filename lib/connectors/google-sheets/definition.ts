import { MAIN_PORT } from '@/lib/node-kit/define-node';
import { defineServiceNode } from '@/lib/node-kit/define-service-node';
import { isTemplate } from '@/lib/node-kit/expressions/template';
import type { ValuesOf } from '@/lib/node-kit/fields';

const SHEET = ['spreadsheet', 'sheet', 'oneSheet'] as const;
const TABLE = [...SHEET, 'headerRow', 'span'] as const;
const WRITING = [...TABLE, 'mapping', 'values', 'whenMissing', 'unknownFields', 'writeAs'] as const;
const ROWS = ['firstRow', 'lastRow'] as const;
const MATCHING = [...WRITING, ...ROWS, 'matchOn', 'severalMatches'] as const;

export const UNMATCHED_PORT = 'unmatched';

/** The field that holds a row's number, in what is read and in what is matched. */
export const ROW_NUMBER = 'row_number';

const MAX_ROWS = 10_000_000;

const COLUMNS = { name: 'columns', needs: ['spreadsheet', 'sheet', 'headerRow', 'span', 'operation'] };

const columnAndValue = {
  column: { kind: 'text', label: 'Column', required: true, lookup: COLUMNS },
  value: { kind: 'value', label: 'Value' },
} as const;

const googleSheetsNode = defineServiceNode({
  type: 'google_sheets',
  version: 2,
  upgrades: {
    2: (params) => ({
      ...params,
      whenMissing: params.operation === 'append' ? 'empty' : 'fail',
      // With one number for all items, each was meant to take the row that had moved up.
      numbering: isTemplate(params.fromRow) ? 'before' : 'shifting',
    }),
  },
  title: 'Google Sheets',
  description: 'Reads, adds and changes the rows of a Google sheet, by the names in its header row.',
  keywords: ['spreadsheet', 'rows', 'table', 'append', 'lookup', 'upsert', 'excel'],
  icon: 'FileSpreadsheet',
  order: 100,
  accepts: ['google_sheets', 'google_sheets_service_account'],
  // Items share requests and a small quota, and a write may move the rows that the next is for.
  itemsAtOnce: undefined,
  subject: 'sheet',
  ports: ({ operation }) => ({ outputs: operation === 'update' ? [MAIN_PORT, UNMATCHED_PORT] : [MAIN_PORT] }),
  movedOutputs: (before, after) =>
    new Map(before.operation === 'update' && after.operation !== 'update' ? [[UNMATCHED_PORT, null]] : []),
  checkInLoop({ operation, fromRow, numbering }, round) {
    const isByEarlierNumbers = operation === 'delete_rows' && numbering === 'before' && isTemplate(fromRow);
    if (!isByEarlierNumbers || round.some((other) => other.operation === 'read')) return [];
    const message =
      "Each round moves the rows, so later rounds would delete the wrong ones. Take this node out of the Loop, or get the rows inside it. If your numbers allow for that, number the rows 'Anew after each item'.";
    return [{ param: 'numbering', message }];
  },
  operations: {
    read: {
      label: 'Get rows',
      effect: 'read',
      gives: 'An item for each row, with a field for each column, and row_number.',
      uses: [
        ...TABLE,
        ...ROWS,
        'untilEmpty',
        'filters',
        'combine',
        'firstOnly',
        'readAs',
        'datesAsNumbers',
        'rowNumbers',
      ],
    },
    append: {
      label: 'Add rows',
      effect: 'write',
      gives: 'Each item, or with a list of columns, those values.',
      uses: WRITING,
    },
    update: {
      label: 'Change rows',
      effect: 'write',
      gives: 'Each item, or with a list of columns, those values. One that matches no row goes to unmatched.',
      uses: MATCHING,
    },
    upsert: {
      label: 'Change or add rows',
      effect: 'write',
      gives: 'Each item, or with a list of columns, those values.',
      uses: MATCHING,
    },
    delete_rows: {
      label: 'Delete rows',
      effect: 'write',
      gives: 'Each item unchanged.',
      uses: [...SHEET, 'fromRow', 'count', 'numbering'],
    },
    clear: {
      label: 'Clear cells',
      effect: 'write',
      gives: 'Each item unchanged.',
      uses: [...SHEET, 'range'],
    },
  },
  fields: {
    spreadsheet: {
      kind: 'text',
      label: 'Spreadsheet',
      refuses: 'missing',
      required: true,
      help: 'Its URL or its ID.',
    },
    sheet: {
      kind: 'text',
      label: 'Sheet',
      refuses: 'missing',
      required: true,
      help: 'Its name, its URL, or #1 for the first.',
      lookup: { name: 'sheets', needs: ['spreadsheet'] },
    },
    filters: { kind: 'list', label: 'Only rows where', rowLabel: 'Filter', fields: columnAndValue },
    combine: {
      kind: 'select',
      label: 'A row must match',
      options: { all: 'Every filter', any: 'Any filter' },
    },
    firstOnly: { kind: 'boolean', label: 'Only the first row that matches' },
    readAs: {
      kind: 'select',
      minor: true,
      label: 'Read cells as',
      options: {
        values: 'Values, with dates as text',
        shown: 'The text that is shown',
        formulas: 'Formulas',
      },
    },
    datesAsNumbers: {
      kind: 'boolean',
      minor: true,
      label: 'Read dates as numbers of days',
      showWhen: { readAs: ['values', 'formulas'] },
    },
    rowNumbers: {
      kind: 'boolean',
      minor: true,
      label: `Add each row's number as ${ROW_NUMBER}`,
      default: true,
    },
    matchOn: {
      kind: 'text',
      label: 'Column to match on',
      required: true,
      help: `The row with the same value there is changed. ${ROW_NUMBER} matches by position.`,
      lookup: COLUMNS,
    },
    severalMatches: {
      kind: 'select',
      minor: true,
      label: 'When several rows match',
      options: { fail: 'Fail the item', first: 'Change the first', all: 'Change them all' },
    },
    mapping: {
      kind: 'select',
      label: 'Take the values from',
      options: { item: "The item's fields, by name", list: 'A list of columns' },
    },
    values: {
      kind: 'list',
      label: 'Values',
      rowLabel: 'Value',
      required: true,
      fields: columnAndValue,
      lookup: COLUMNS,
      showWhen: { mapping: ['list'] },
    },
    whenMissing: {
      kind: 'select',
      minor: true,
      label: 'A missing value',
      options: { fail: 'Is an error', empty: 'Gives an empty cell' },
      showWhen: { mapping: ['list'] },
    },
    unknownFields: {
      kind: 'select',
      label: 'A value with no column',
      default: 'fail',
      options: { add: 'Gets a new column', ignore: 'Is left out', fail: 'Is an error' },
    },
    writeAs: {
      kind: 'select',
      minor: true,
      label: 'Write text',
      options: { text: 'As it is', typed: 'As if typed: dates and formulas are read' },
    },
    headerRow: { kind: 'number', minor: true, label: 'Header row', default: 1, min: 1, max: MAX_ROWS },
    span: { kind: 'text', minor: true, label: 'Only the columns', refuses: 'missing', placeholder: 'A:F' },
    firstRow: {
      kind: 'number',
      minor: true,
      label: 'First row',
      default: 0,
      min: 0,
      max: MAX_ROWS,
      help: '0 is the one under the header.',
    },
    lastRow: {
      kind: 'number',
      minor: true,
      label: 'Last row',
      default: 0,
      min: 0,
      max: MAX_ROWS,
      help: "0 is the sheet's last.",
    },
    untilEmpty: { kind: 'boolean', minor: true, label: 'Stop at the first empty row' },
    fromRow: { kind: 'number', label: 'From row', required: true, default: 2, min: 1, max: MAX_ROWS },
    count: { kind: 'number', label: 'Number of rows', required: true, default: 1, min: 1, max: MAX_ROWS },
    numbering: {
      kind: 'select',
      minor: true,
      label: 'Number the rows',
      options: { before: 'As they were before this step', shifting: 'Anew after each item' },
    },
    range: {
      kind: 'text',
      label: 'Cells',
      refuses: 'empty',
      required: true,
      default: 'A2:ZZZ',
      help: 'A:ZZZ clears the first row too.',
    },
    oneSheet: { kind: 'boolean', minor: true, label: "Use the first item's sheet for all items" },
  },
});

export default googleSheetsNode;

export type SheetParams = ValuesOf<typeof googleSheetsNode.fields>;
