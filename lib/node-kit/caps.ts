// A limit on how much a node fetches. Only one that the person chose may leave the rest out quietly.
import type { JsonObject } from '@/lib/base/json';
import type { Field } from './fields';

/** What version 1 of each such node stored, unless the person changed it. */
export const FORMER_DEFAULT = 100;

/** As `atLimit`, it stands directly after a limit for which 0 means all. */
export const atLimitField = {
  kind: 'select',
  minor: true,
  label: 'When there is more',
  options: { stop: 'Leave the rest out', fail: 'Fail the item' },
} as const satisfies Field;

/** Version 1 stored its default as a value, so nobody can tell whether a 100 was chosen. It is never widened. */
export function upgradeCap(params: JsonObject, name: string): JsonObject {
  const cap = params[name] ?? FORMER_DEFAULT;
  return { ...params, [name]: cap, atLimit: Number(cap) === FORMER_DEFAULT ? 'fail' : 'stop' };
}

/** The words for a limit that was reached with `atLimit` set to fail. `amount` is like "100 rows". */
export function moreRemains(amount: string, label: string): string {
  return `There is more than the limit of ${amount}. Set '${label}' to 0 to get it all, or '${atLimitField.label}' to leave the rest out.`;
}
