import { defineNode, MAIN_PORT } from '@/lib/node-kit/define-node';
import { PLACEHOLDER_TYPE } from '@/lib/node-kit/inert-nodes';

const MAX_PORTS = 501;

/** The first is `main`, so that a node with one port looks like any other. */
export function placeholderPorts(count: number): string[] {
  const length = Math.min(Math.max(count, 0), MAX_PORTS);
  return Array.from({ length }, (_, index) => (index === 0 ? MAIN_PORT : String(index + 1)));
}

/** Only an import makes one, so the catalogue does not offer it. The node's `imported` holds the settings. */
export default defineNode({
  type: PLACEHOLDER_TYPE,
  title: 'Placeholder',
  description: 'Keeps the place and the connections of an imported node that has no counterpart here.',
  gives: 'Nothing, since it never runs.',
  category: 'flow',
  keywords: [],
  icon: 'SquareDashed',
  inert: true,
  ports: ({ inputs, outputs }) => ({
    inputs: placeholderPorts(Number(inputs)),
    outputs: placeholderPorts(Number(outputs)),
  }),
  fields: {
    standsFor: { kind: 'text', label: 'Stands for' },
    inputs: { kind: 'number', label: 'Inputs', default: 1, min: 0, max: MAX_PORTS },
    outputs: { kind: 'number', label: 'Outputs', default: 1, min: 0, max: MAX_PORTS },
  },
  effect: () => 'none',
  summary: ({ standsFor }) => `${String(standsFor).split('.').at(-1) || 'A node'}, not imported`,
});
