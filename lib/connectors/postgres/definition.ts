import { shorten } from '@/lib/base/text';
import { atLimitField, upgradeCap } from '@/lib/node-kit/caps';
import { forOperations } from '@/lib/node-kit/common-fields';
import { defineNode } from '@/lib/node-kit/define-node';
import { limitField } from '@/lib/node-kit/define-service-node';
import { type Field, labelOf, type ValuesOf } from '@/lib/node-kit/fields';
import { controlsTransaction, isOwnTransaction, parameterCount } from './sql-text';

const OPERATIONS = {
  select: 'Select rows',
  insert: 'Insert a row',
  update: 'Update rows',
  upsert: 'Insert or update a row',
  delete: 'Delete rows',
  query: 'Run SQL that only reads',
  execute: 'Run any SQL',
} as const;

const ON_TABLE = ['select', 'insert', 'update', 'upsert', 'delete'];
const WRITING = ['insert', 'update', 'upsert', 'delete', 'execute'];
const IN_SQL = ['query', 'execute'];

const COMPARISONS = ['=', '<>', '<', '<=', '>', '>=', 'LIKE', 'ILIKE', 'IN'] as const;
const OPERATORS = [...COMPARISONS, 'IS NULL', 'IS NOT NULL'] as const;

const COLUMNS = { name: 'columns', needs: ['schema', 'table', 'operation'] };

const column = { kind: 'text', label: 'Column', required: true, lookup: COLUMNS } as const satisfies Field;

const postgresNode = defineNode({
  type: 'postgres',
  version: 2,
  upgrades: {
    2(params) {
      const { operation, sql, transaction = 'batch', whenEmpty = 'afterChange' } = params;
      const isOneTransaction = WRITING.includes(String(operation)) && transaction === 'batch';
      return {
        ...upgradeCap(params, 'limit'),
        whenEmpty,
        successOnce: isOneTransaction,
        textInJson: 'read',
        ...(operation === 'execute' && isOwnTransaction(String(sql)) && { transaction: 'none' }),
      };
    },
  },
  title: 'PostgreSQL',
  description: 'Reads or changes rows, or runs SQL, once for each item. Each row that comes back is an item.',
  gives: {
    select: 'An item for each row, with its columns as fields.',
    insert: 'Each inserted row. With no columns asked back, {success: true}.',
    update: 'Each changed row. With no columns asked back, {success: true}.',
    upsert: 'Each inserted or changed row. With no columns asked back, {success: true}.',
    delete: 'Each deleted row. With no columns asked back, {success: true}.',
    query: 'An item for each row, with its columns as fields.',
    execute: 'An item for each row that comes back, or {success: true} for a statement with no columns.',
  },
  category: 'service',
  keywords: ['database', 'sql', 'query', 'table', 'supabase', 'insert', 'upsert', 'db'],
  icon: 'Database',
  order: 120,
  fields: {
    connection: { kind: 'connection', label: 'Connection', required: true, accepts: ['postgres'] },
    operation: { kind: 'select', label: 'Operation', options: OPERATIONS },
    ...forOperations(IN_SQL, {
      sql: {
        kind: 'text',
        format: 'sql',
        multiline: true,
        label: 'SQL',
        required: true,
        placeholder: 'select * from orders where customer_id = $1',
        help: 'Write $1, $2 and so on for the parameters below. It takes no expressions.',
      },
      parameters: {
        kind: 'list',
        label: 'Parameters',
        rowLabel: 'Parameter',
        fields: { value: { kind: 'value', label: 'Value', placeholder: '{{ $json.id }}' } },
      },
      splitParameters: {
        kind: 'boolean',
        minor: true,
        label: 'Split the parameters at commas',
        help: 'Each piece that is not empty, and each element of a list, then takes the next number.',
      },
    }),
    ...forOperations(ON_TABLE, {
      schema: {
        kind: 'text',
        label: 'Schema',
        refuses: 'missing',
        default: 'public',
        lookup: { name: 'schemas' },
      },
      table: {
        kind: 'text',
        label: 'Table',
        refuses: 'missing',
        required: true,
        placeholder: 'orders',
        lookup: { name: 'tables', needs: ['schema'] },
      },
    }),
    ...forOperations(['insert', 'update', 'upsert'], {
      valuesFrom: {
        kind: 'select',
        label: 'Take the values from',
        options: { item: "The item's fields, by name", list: 'A list' },
      },
      values: {
        kind: 'list',
        label: 'Values',
        rowLabel: 'Value',
        required: true,
        fields: { column, value: { kind: 'value', label: 'Value' } },
        lookup: COLUMNS,
        showWhen: { valuesFrom: ['list'] },
      },
      emptyAsNull: { kind: 'boolean', minor: true, label: 'Store empty text as null' },
    }),
    ...forOperations(['insert'], {
      skipConflicts: { kind: 'boolean', label: 'Skip rows that already exist' },
    }),
    ...forOperations(['update', 'upsert'], {
      matchOn: {
        kind: 'text',
        label: 'Match on',
        required: true,
        default: 'id',
        help: 'The columns, among the values, that identify the row. With commas between them.',
      },
    }),
    ...forOperations(['update'], {
      requireMatch: { kind: 'boolean', label: 'Fail when no row matches', default: true },
    }),
    ...forOperations(['select', 'delete'], {
      where: {
        kind: 'list',
        label: 'Conditions',
        rowLabel: 'Condition',
        fields: {
          column,
          operator: { kind: 'select', label: 'Operator', options: OPERATORS },
          value: { kind: 'value', label: 'Value', showWhen: { operator: COMPARISONS } },
        },
      },
      combine: {
        kind: 'select',
        label: 'Rows must meet',
        options: { all: 'All conditions', any: 'Any condition' },
      },
    }),
    ...forOperations(['select'], {
      sort: {
        kind: 'list',
        label: 'Sort by',
        rowLabel: 'Sort key',
        fields: { column, descending: { kind: 'boolean', label: 'Descending' } },
      },
      limit: { ...limitField, label: 'Most rows' },
      atLimit: atLimitField,
      offset: { kind: 'number', minor: true, label: 'Rows to skip', default: 0, min: 0, max: 1_000_000_000 },
    }),
    ...forOperations(ON_TABLE, {
      columns: {
        kind: 'text',
        label: 'Columns to give back',
        default: '*',
        help: 'Names with commas between them, or * for all. Left empty, a change gives no rows back.',
      },
    }),
    ...forOperations(WRITING, {
      transaction: {
        kind: 'select',
        minor: true,
        label: 'Transaction',
        options: { batch: 'One for all items', item: 'One for each item', none: 'None' },
        help: 'With one for all, a failure undoes every item.',
      },
    }),
    whenEmpty: {
      kind: 'select',
      minor: true,
      label: 'With no rows, give { success: true }',
      options: {
        noColumns: 'After a change that asks for no columns back',
        afterChange: 'Except after a select',
        always: 'Always',
        never: 'Never',
      },
    },
    successOnce: {
      kind: 'boolean',
      minor: true,
      label: 'Give it once for all items',
      showWhen: { whenEmpty: ['noColumns', 'afterChange', 'always'] },
    },
    textInJson: {
      kind: 'select',
      minor: true,
      label: 'Text for json or jsonb',
      options: { text: 'Stays text', read: 'Is read if it is an object, a list or quoted text in JSON' },
      showWhen: { likeN8n: [false] },
    },
    bigNumbers: {
      kind: 'select',
      minor: true,
      label: 'Read bigint and numeric as',
      options: { number: 'Numbers, unless digits would be lost', text: 'Text' },
    },
    dates: {
      kind: 'select',
      minor: true,
      label: 'Read dates and timestamps',
      options: {
        stored: 'As stored',
        utc: 'As times in UTC',
        utcTimes: 'Dates as stored, and timestamps in UTC',
      },
    },
    likeN8n: {
      kind: 'boolean',
      minor: true,
      label: 'Convert values as n8n does',
      help: 'A missing value is then NULL, and of two columns with one name only the last is kept.',
    },
    timeoutSeconds: {
      kind: 'number',
      minor: true,
      label: 'Timeout in seconds',
      default: 60,
      min: 0.1,
      max: 3600,
    },
  },
  effect: ({ operation }) => (operation === 'select' || operation === 'query' ? 'read' : 'write'),
  // Each item at work takes one of the server's few sessions, so even reads go side by side only when asked.
  itemsAtOnce: ({ operation, transaction, successOnce }) =>
    successOnce || (transaction === 'batch' && operation !== 'select' && operation !== 'query')
      ? undefined
      : 1,
  summary: summarize,
  reaches: (params) => `PostgreSQL (${summarize(params)})`,
  check({ operation, sql, parameters, splitParameters, transaction, where }) {
    const count = (rows: unknown) => (Array.isArray(rows) ? rows.length : 0);
    if (operation === 'delete' && count(where) === 0) return [{ param: 'where', message: NO_CONDITION }];
    if (operation === 'execute' && transaction !== 'none' && controlsTransaction(String(sql)))
      return [{ param: 'transaction', message: OWN_TRANSACTION }];
    const needed = IN_SQL.includes(String(operation)) && !splitParameters ? parameterCount(String(sql)) : 0;
    return needed > count(parameters) ? [{ param: 'parameters', message: missingParameter(needed) }] : [];
  },
});

export default postgresNode;

export type PostgresParams = ValuesOf<typeof postgresNode.fields>;

export const NO_CONDITION = 'Add a condition. To delete every row, run SQL.';

export const OWN_TRANSACTION =
  "The SQL begins or ends a transaction inside the node's own. Set 'Transaction' to none, or take that out.";

export function missingParameter(number: number): string {
  return `The SQL uses $${number}, but there is no parameter ${number}. Add it.`;
}

function summarize({ operation, sql, table }: Record<string, unknown>): string {
  if (IN_SQL.includes(String(operation)))
    return shorten(String(sql).trim().replace(/\s+/g, ' '), 80) || 'No SQL yet';
  return table ? `${labelOf(OPERATIONS, operation)}: ${table}` : 'No table yet';
}
