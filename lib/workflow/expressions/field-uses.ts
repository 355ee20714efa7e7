// Which fields of which items an expression reads, and whether known items have them.
import type { AnyNode } from 'acorn';
import { closest, distance } from 'fastest-levenshtein';
import { listSome } from '@/lib/base/text';
import { describePath, type FieldPath } from '@/lib/node-kit/expressions/accessors';
import { parseTemplate, TemplateSyntaxError } from '@/lib/node-kit/expressions/parse-template';
import { propertyOf, triedBody, walk } from '@/lib/node-kit/expressions/syntax';
import type { Shape } from '../data/shape';

export interface FieldUse {
  /** Left out, the node's own input. */
  nodeName?: string;
  /** Every place in a list is 0, as in a shape. */
  path: FieldPath;
}

/** It leaves out the fields that the author expects to be missing: those before `?.`, `??` or `||`, in a condition or in `$try`. */
export function fieldUses(template: string): FieldUse[] {
  try {
    return parseTemplate(template).flatMap((part) => (part.kind === 'text' ? [] : usesIn(part.syntax)));
  } catch (error) {
    if (error instanceof TemplateSyntaxError) return [];
    throw error;
  }
}

function usesIn(syntax: AnyNode): FieldUse[] {
  const visits = walk(syntax, (parent, key) => !isGuard(parent, key) && !triedBody(parent));
  const above = new Map(visits.map((visit) => [visit.node, visit]));
  return visits.flatMap(({ node }) => {
    const item = itemAt(node);
    if (!item) return [];
    const path: (string | number)[] = [];
    for (let at = above.get(node); at?.parent?.type === 'MemberExpression' && at.key === 'object'; ) {
      const [member, key] = [at.parent, keyOf(at.parent)];
      at = above.get(member);
      if (member.optional) path.pop();
      if (member.optional || key === undefined || at?.key === 'callee') break;
      path.push(key);
    }
    return path.length > 0 ? { ...item, path } : [];
  });
}

const isGuard = ({ type }: AnyNode, key: string): boolean =>
  (type === 'LogicalExpression' && key === 'left') || (type === 'ConditionalExpression' && key === 'test');

function keyOf(member: AnyNode & { type: 'MemberExpression' }): string | 0 | undefined {
  const { property } = member;
  return property.type === 'Literal' && typeof property.value === 'number' ? 0 : propertyOf(member);
}

/** `$json`, or the `json` of the `item`, `first()` or `last()` of `$input` or `$('Name')`. */
function itemAt(node: AnyNode): Pick<FieldUse, 'nodeName'> | undefined {
  if (isNamed(node, '$json')) return {};
  if (node.type !== 'MemberExpression' || keyOf(node) !== 'json') return undefined;
  const chosen = node.object.type === 'CallExpression' ? node.object.callee : node.object;
  if (chosen.type !== 'MemberExpression' || !['item', 'first', 'last'].includes(String(keyOf(chosen))))
    return undefined;
  const batch = chosen.object;
  if (isNamed(batch, '$input')) return {};
  const [name] = batch.type === 'CallExpression' && isNamed(batch.callee, '$') ? batch.arguments : [];
  return name?.type === 'Literal' ? { nodeName: String(name.value) } : undefined;
}

const isNamed = (node: AnyNode, name: string): boolean => node.type === 'Identifier' && node.name === name;

/** Says what the items have in place of the field. Undefined if they have it, or if nothing is known of that part. */
export function explainMissing({ fields, truncated }: Shape, path: FieldPath): string | undefined {
  if (truncated) return undefined;
  const within = (holder: FieldPath) =>
    fields.filter(
      (field) => field.path.length === holder.length + 1 && holder.every((key, at) => key === field.path[at]),
    );
  for (const [depth, key] of path.entries()) {
    const holder = path.slice(0, depth);
    const keys = within(holder).map((field) => field.path[depth]);
    if (keys.includes(key)) continue;
    const names = keys.filter((each) => typeof each === 'string');
    if (names.length === 0 || typeof key !== 'string') return undefined;
    const near = closest(key, names);
    const elsewhere = fields.find(
      ({ path }) => path.at(-1) === key || lettersOf(path) === lettersOf([...holder, key]),
    )?.path;
    const isSlip = distance(key.toLowerCase(), near.toLowerCase()) <= 2;
    const nearest = !isSlip && elsewhere ? elsewhere : [...holder, near];
    const missing = describePath([...holder, key]);
    return `no field ${missing}. Nearest: ${describePath(nearest)}. Fields${depth > 0 ? ` of ${describePath(holder)}` : ''}: ${listSome(names, 12)}.`;
  }
  return undefined;
}

/** The same for `user_id`, `userId` and `user.id`. */
const lettersOf = (path: FieldPath): string =>
  path
    .join('')
    .toLowerCase()
    .replace(/[\s_-]/g, '');
