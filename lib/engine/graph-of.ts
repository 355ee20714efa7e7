import { referencesInCode, referencesInTemplate } from '@/lib/expressions/references';
import { findDefinition } from '@/lib/nodes/catalogue';
import { mapScripts } from '@/lib/nodes/params';
import type { WorkflowDocument, WorkflowNode } from '@/lib/workflow/document';
import { FlowGraph } from './flow-graph';

export function graphOf({ nodes, connections }: Pick<WorkflowDocument, 'nodes' | 'connections'>): FlowGraph {
  const enabled = new Map(nodes.filter((node) => !node.disabled).map((node) => [node.id, node]));
  const idsByName = new Map(nodes.map(({ id, name }) => [name, id]));
  return new FlowGraph(connections, {
    roleOf: (id) => findDefinition(enabled.get(id)?.type ?? '')?.role,
    mentionsOf(id) {
      const node = enabled.get(id);
      return node ? namesUsedBy(node).flatMap((name) => idsByName.get(name) ?? []) : [];
    },
  });
}

export function namesUsedBy({ type, params, disabled }: WorkflowNode): string[] {
  const names: string[] = [];
  mapScripts(findDefinition(type)?.fields ?? {}, disabled ? {} : params, (source, language) => {
    const found = language === 'code' ? referencesInCode(source) : referencesInTemplate(source);
    names.push(...found.map(({ name }) => name));
    return source;
  });
  return names;
}
