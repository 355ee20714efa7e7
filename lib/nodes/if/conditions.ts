import { isJsonObject, type Json, stringifyJson } from '@/lib/json';
import type { Field } from '../fields';

const BINARY_OPERATORS = [
  { value: 'equals', label: 'equals' },
  { value: 'not_equals', label: 'does not equal' },
  { value: 'greater_than', label: 'is greater than' },
  { value: 'greater_or_equal', label: 'is at least' },
  { value: 'less_than', label: 'is less than' },
  { value: 'less_or_equal', label: 'is at most' },
  { value: 'contains', label: 'contains' },
  { value: 'not_contains', label: 'does not contain' },
  { value: 'starts_with', label: 'starts with' },
  { value: 'ends_with', label: 'ends with' },
] as const;

const UNARY_OPERATORS = [
  { value: 'is_true', label: 'is true' },
  { value: 'is_false', label: 'is false' },
  { value: 'exists', label: 'exists' },
  { value: 'not_exists', label: 'does not exist' },
  { value: 'is_empty', label: 'is empty' },
  { value: 'not_empty', label: 'is not empty' },
] as const;

const OPERATORS = [...BINARY_OPERATORS, ...UNARY_OPERATORS] as const;

export const conditionsField = {
  kind: 'list',
  label: 'Conditions',
  rowLabel: 'Condition',
  required: true,
  fields: {
    left: { kind: 'value', label: 'Value', required: true, placeholder: '{{ $json.total }}' },
    operator: { kind: 'select', label: 'Operator', default: 'equals', options: OPERATORS },
    right: {
      kind: 'value',
      label: 'Compared with',
      showWhen: { operator: BINARY_OPERATORS.map((operator) => operator.value) },
    },
  },
} as const satisfies Field;

/** "total is at least 100" */
export function describeCondition(condition: Json): string {
  if (!isJsonObject(condition)) return '';
  const { left, operator, right } = condition;
  const label = OPERATORS.find((option) => option.value === operator)?.label;
  const isBinary = BINARY_OPERATORS.some((option) => option.value === operator);
  return [operand(left), label, isBinary ? operand(right) : ''].join(' ').trim();
}

function operand(value: Json = ''): string {
  if (typeof value !== 'string') return stringifyJson(value);
  return value.replace(/\{\{|\}\}|\$json\./g, '').trim();
}
