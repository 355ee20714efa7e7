// Parameters that everything on an app's page has.

import { type JsonObject, objectsIn } from '@/lib/base/json';
import type { ParamFault } from '@/lib/node-kit/check-params';
import { isTemplate } from '@/lib/node-kit/expressions/template';
import type { Field, Fields } from '@/lib/node-kit/fields';
import { idOf } from './protocol';

const NAME = /^[A-Za-z]\w{0,39}$/;

export const sectionField = {
  kind: 'text',
  label: 'Section',
  placeholder: 'filters',
  help: 'Groups it with others under a heading, and goes before its name: filters.region.',
} as const satisfies Field;

export const placeFields = {
  name: { kind: 'text', label: 'Name', required: true, help: 'Letters, digits and underscores.' },
  label: { kind: 'text', label: 'Label', help: 'What people read. Left empty, it follows the name.' },
  section: sectionField,
} as const satisfies Fields;

export const hiddenFromAgentsField = {
  kind: 'boolean',
  minor: true,
  label: 'Hide from agents',
} as const satisfies Field;

export function idFrom({ section, name }: JsonObject): string {
  return idOf({ section: String(section ?? ''), name: String(name ?? '') });
}

/** Checks a name and a section, and that the `fixed` parameters, which lay the page out, hold no expression. */
export function placeFaults(params: JsonObject, fixed: readonly string[]): ParamFault[] {
  const misnamed = ['name', 'section'].filter((param) => params[param] && !NAME.test(String(params[param])));
  return [
    ...misnamed.map((param) => ({
      param,
      message: `A ${param} starts with a letter, and has at most 40 letters, digits or underscores.`,
    })),
    ...fixed
      .filter((param) => isTemplate(params[param]))
      .map((param) => ({ param, message: `The ${param} cannot be an expression. Type the value itself.` })),
  ];
}

/** For a node that shows or sets one value, however many items it gets. */
export const ifItemsDifferField = {
  kind: 'select',
  minor: true,
  label: 'If the items differ',
  options: { fail: 'Show an error', first: "Use the first item's" },
} as const satisfies Fields[string];

/** Version 1 said that it took the first item, which people put a Sort before. */
export const keepingFirstItem = (params: JsonObject): JsonObject => ({ ...params, ifItemsDiffer: 'first' });

export function inputRows({ inputs }: JsonObject): JsonObject[] {
  return objectsIn(inputs);
}

export function toolNameOf(params: JsonObject): string {
  return `fg_app_${idFrom(params).replace('.', '_')}`;
}

/** As they lie on the canvas, from top to bottom. */
export function inPageOrder<Node extends { position: { x: number; y: number } }>(nodes: Node[]): Node[] {
  return nodes.sort((a, b) => a.position.y - b.position.y || a.position.x - b.position.x);
}
