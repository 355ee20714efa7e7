import { add, build } from '@/lib/workflow/testing/build';

/**
 * Start, with nodes as `{ name: [type, params, settings] }` and connections as `'From:output > To:input'`.
 * A connection may go on as a chain, and a port left out is `main`.
 */
export function graph(nodes, ...chains) {
  const document = build(Object.entries(nodes).map(([name, [type, params]]) => add(type, name, params)));
  const named = (name) => document.nodes.find((node) => node.name === name);
  for (const [name, [, , settings]] of Object.entries(nodes)) if (settings) named(name).settings = settings;
  for (const ends of chains.map((chain) => chain.split(' > ').map((end) => end.split(':')))) {
    for (let index = 1; index < ends.length; index++) {
      const [[from, output = 'main'], [to, input = 'main']] = [ends[index - 1], ends[index]];
      document.connections.push({ from: named(from).id, output, to: named(to).id, input });
    }
  }
  return document;
}

export const giving = (items) => ['code', { code: `return ${JSON.stringify(items)}` }];

export const namesOf = ({ steps }) =>
  steps.toSorted((a, b) => a.number - b.number).map((step) => step.nodeName);

/** The items of each of a node's runs. */
export const runsOf = ({ steps }, name, port = 'main') =>
  steps.filter((step) => step.nodeName === name).map((step) => step.output[port].map((item) => item.json));
