import type { AnyNode, MemberExpression } from 'acorn';

/** Places where JavaScript does not allow `?.`, by the type of the node that has them. */
const STRICT_CHILD: Partial<Record<AnyNode['type'], string>> = {
  AssignmentExpression: 'left',
  ForInStatement: 'left',
  ForOfStatement: 'left',
  NewExpression: 'callee',
  TaggedTemplateExpression: 'tag',
  UpdateExpression: 'argument',
};

/** Turns each `a.b` into `a?.b`, so that reading below a missing value gives a missing value. */
export function forgiveMissing({
  code,
  start,
  syntax,
}: {
  code: string;
  start: number;
  syntax: AnyNode;
}): string {
  return memberReads(syntax)
    .sort((a, b) => b.object.end - a.object.end)
    .reduce(
      (text, { object, property, computed }) =>
        text.slice(0, object.end - start) + (computed ? '?.[' : '?.') + text.slice(property.start - start),
      code,
    );
}

function memberReads(root: AnyNode): MemberExpression[] {
  const reads: MemberExpression[] = [];
  const nodes = [root];
  for (const node of nodes) {
    if (node.type === 'MemberExpression' && node.object.type !== 'Super') reads.push(node);
    for (const [key, child] of Object.entries(node)) {
      if (key !== STRICT_CHILD[node.type]) nodes.push(...[child].flat().filter(isSyntax));
    }
  }
  return reads;
}

function isSyntax(value: unknown): value is AnyNode {
  return typeof value === 'object' && value !== null && 'type' in value;
}
