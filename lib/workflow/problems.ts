import type { JsonObject } from '@/lib/base/json';
import { quote } from '@/lib/base/text';
import type { Catalogue } from '@/lib/node-kit/catalogue';
import { checkParams } from '@/lib/node-kit/check-params';
import { referencesInCode, referencesInTemplate } from '@/lib/node-kit/expressions/references';
import type { Fields } from '@/lib/node-kit/fields';
import { scriptsOf } from '@/lib/node-kit/params';
import { answerProblems } from './answer-problems';
import type { WorkflowDocument, WorkflowNode } from './document';
import { graphOf } from './graph-of';
import { importProblems } from './imported';
import { oncePerNode, paramsOf, portsOf } from './nodes';
import { isNote } from './notes';
import { viewOf } from './view';

/** Something that stops a workflow from being activated or run. */
export interface Problem {
  /** Absent when the problem is the whole workflow's. */
  nodeId?: string;
  /** The dotted path of the parameter at fault. */
  param?: string;
  message: string;
}

interface Inspection {
  problems: Problem[];
  references: { param: string; name: string }[];
}

// Edits keep untouched nodes' identity, so a keystroke checks one node however many there are.
const inspectionOf = oncePerNode(inspect);

export function findProblems(catalogue: Catalogue, document: WorkflowDocument): Problem[] {
  return [...problemsInRunning(catalogue, document), ...answerProblems(catalogue, document)];
}

/** All but those of a webhook's answer, which is often built last, on a request that a test has caught. */
export function problemsInRunning(catalogue: Catalogue, document: WorkflowDocument): Problem[] {
  const { nodes, connections } = document;
  const problems: Problem[] = [];
  const enabled = nodes.filter((node) => !node.disabled && !isNote(node));
  if (!enabled.some(catalogue.isTrigger))
    problems.push({ message: 'Add a trigger, so that the workflow can start.' });

  const names = new Set(nodes.map((node) => node.name));
  for (const node of enabled) {
    const inspection = inspectionOf(catalogue, node);
    problems.push(...inspection.problems);
    for (const { param, name } of inspection.references) {
      if (!names.has(name))
        problems.push({ nodeId: node.id, param, message: `No node is named ${quote(name)}.` });
    }
  }

  const known = new Map(
    nodes
      .filter(({ type }) => catalogue.definitionOf(type))
      .map((node) => [node.id, portsOf(catalogue, node)]),
  );
  for (const { from, output, to, input } of connections) {
    if (known.get(from)?.outputs.includes(output) === false) {
      problems.push({
        nodeId: from,
        message: `A connection leaves ${quote(output)}, which is not an output.`,
      });
    }
    if (known.get(to)?.inputs.includes(input) === false) {
      problems.push({ nodeId: to, message: `A connection enters ${quote(input)}, which is not an input.` });
    }
  }
  return [
    ...problems,
    ...loopProblems(catalogue, document, enabled),
    ...wholeProblems(catalogue, document, enabled),
  ];
}

function wholeProblems(catalogue: Catalogue, document: WorkflowDocument, enabled: WorkflowNode[]): Problem[] {
  const checks = new Set(enabled.flatMap(({ type }) => catalogue.definitionOf(type)?.checkWorkflow ?? []));
  return [...checks].flatMap((check) => check(viewOf(catalogue, document)));
}

function loopProblems(catalogue: Catalogue, document: WorkflowDocument, enabled: WorkflowNode[]): Problem[] {
  const checked = enabled.filter(({ type }) => catalogue.definitionOf(type)?.checkInLoop);
  const loops = enabled.filter(({ type }) => catalogue.definitionOf(type)?.role === 'loop');
  if (checked.length === 0 || loops.length === 0) return [];
  const graph = graphOf(catalogue, document);
  const rounds = loops.map(({ id }) => graph.body(id)).sort((a, b) => a.size - b.size);
  return checked.flatMap((node) => {
    const innermost = rounds.find((round) => round.has(node.id));
    if (!innermost) return [];
    const round = checked
      .filter(({ id, type }) => type === node.type && innermost.has(id))
      .map((node) => paramsOf(catalogue, node));
    const faults = catalogue.definitionOf(node.type)?.checkInLoop?.(paramsOf(catalogue, node), round) ?? [];
    return faults.map((fault) => ({ nodeId: node.id, ...fault }));
  });
}

/** One line for each problem, naming its node. */
export function describeProblems(document: WorkflowDocument, problems: readonly Problem[]): string[] {
  const names = new Map(document.nodes.map(({ id, name }) => [id, name]));
  return problems.map(({ nodeId = '', message }) => {
    const name = names.get(nodeId);
    return name ? `${quote(name)}: ${message}` : message;
  });
}

function inspect(catalogue: Catalogue, node: WorkflowNode): Inspection {
  const definition = catalogue.definitionOf(node.type);
  if (!definition || node.typeVersion > definition.version) {
    const type = `${quote(node.type)}, version ${node.typeVersion}`;
    const message = `This Flowgrid has no node of type ${type}. Replace it or turn it off.`;
    return { problems: [{ nodeId: node.id, message }], references: [] };
  }
  const params = paramsOf(catalogue, node);
  const faults = checkParams(definition.fields, params);
  const ownFaults = (definition.check?.(params) ?? []).filter(
    ({ param }) => !faults.some((fault) => fault.param === param),
  );
  return {
    problems: [...importProblems(node).map((message) => ({ message })), ...faults, ...ownFaults].map(
      (fault) => ({ nodeId: node.id, ...fault }),
    ),
    references: referencesOf(definition.fields, params),
  };
}

function referencesOf(fields: Fields, params: JsonObject): Inspection['references'] {
  return scriptsOf(fields, params).flatMap(({ param, sources, language }) => {
    const found = sources.flatMap(language === 'code' ? referencesInCode : referencesInTemplate);
    return [...new Set(found.map(({ name }) => name))].map((name) => ({ param, name }));
  });
}
