import { isJsonObject, type Json, type JsonObject, stringifyJson } from '@/lib/base/json';
import { type Field, labelOf } from '@/lib/node-kit/fields';

const BINARY_OPERATORS = {
  equals: 'equals',
  not_equals: 'does not equal',
  greater_than: 'is greater than',
  greater_or_equal: 'is at least',
  less_than: 'is less than',
  less_or_equal: 'is at most',
  contains: 'contains',
  not_contains: 'does not contain',
  starts_with: 'starts with',
  not_starts_with: 'does not start with',
  ends_with: 'ends with',
  not_ends_with: 'does not end with',
  matches: 'matches the pattern',
  not_matches: 'does not match the pattern',
  identical: 'equals, in type too',
  not_identical: 'differs in value or type',
} as const;

const UNARY_OPERATORS = {
  is_true: 'is true',
  is_false: 'is false',
  exists: 'exists',
  not_exists: 'does not exist',
  is_empty: 'is empty',
  not_empty: 'is not empty',
} as const;

const OPERATORS = { ...BINARY_OPERATORS, ...UNARY_OPERATORS };

export const VALUE_TYPES = {
  any: 'Any',
  string: 'Text',
  number: 'A number',
  boolean: 'True or false',
  list: 'A list',
  object: 'An object',
} as const;

export const conditionsField = {
  kind: 'list',
  label: 'Conditions',
  rowLabel: 'Condition',
  required: true,
  fields: {
    left: { kind: 'value', label: 'Value', required: true, placeholder: '{{ $json.total }}' },
    operator: {
      kind: 'select',
      minorOptions: ['not_starts_with', 'not_ends_with', 'not_matches', 'identical', 'not_identical'],
      label: 'Operator',
      default: 'equals',
      options: OPERATORS,
    },
    right: {
      kind: 'value',
      label: 'Compared with',
      showWhen: { operator: Object.keys(BINARY_OPERATORS) },
    },
    type: { kind: 'select', label: 'Required type', options: VALUE_TYPES, rare: true },
  },
} as const satisfies Field;

export const matchField = {
  kind: 'select',
  label: 'True when',
  options: { all: 'All conditions hold', any: 'Any condition holds' },
} as const satisfies Field;

export const ignoreCaseField = {
  kind: 'boolean',
  minor: true,
  label: 'Ignore upper and lower case',
} as const satisfies Field;

export const unsureField = {
  kind: 'boolean',
  label: 'An item that cannot be checked does not match',
  help: 'Otherwise it fails.',
  rare: true,
} as const satisfies Field;

export function describeConditions({ conditions, match }: JsonObject): string {
  return Array.isArray(conditions) && conditions.length > 0
    ? conditions.map(describeCondition).join(match === 'any' ? ' or ' : ' and ')
    : 'No conditions yet';
}

/** "total is at least 100" */
function describeCondition(condition: Json): string {
  if (!isJsonObject(condition)) return '';
  const { left, operator, right } = condition;
  const label = labelOf(OPERATORS, operator);
  const isBinary = labelOf(BINARY_OPERATORS, operator) !== undefined;
  return [operand(left), label, isBinary ? operand(right) : ''].join(' ').trim();
}

function operand(value: Json = ''): string {
  if (typeof value !== 'string') return stringifyJson(value);
  return value.replace(/\{\{|\}\}|\$json\./g, '').trim();
}
