import type { JsonObject } from '@/lib/base/json';
import { defineNode, type NodeDeclaration, type NodeDefinition } from './define-node';
import type { Field, Fields } from './fields';

interface ServiceNode<Type extends string, Id extends string, F extends Fields>
  extends Omit<
    NodeDeclaration<Type, F>,
    'category' | 'gives' | 'inputs' | 'outputs' | 'effect' | 'summary' | 'reaches'
  > {
  accepts: readonly string[];
  /** The first is the default. A field is shown for the operations that use it. */
  operations: Record<
    Id,
    { label: string; effect: 'read' | 'write'; gives: string; uses: readonly NoInfer<keyof F>[] }
  >;
  /** The field that says what is acted on, for the card and for the dialog before a run. */
  subject: NoInfer<keyof F & string>;
}

type ServiceFields<Id extends string, F extends Fields> = F & {
  connection: Extract<Field, { kind: 'connection' }>;
  operation: { kind: 'select'; label: string; options: Record<Id, string> };
  timeoutSeconds: typeof timeoutField;
};

/** Services count requests by the account, and several forbid a burst. */
const READS_AT_ONCE = 8;

const timeoutField = {
  kind: 'number',
  minor: true,
  label: 'Timeout in seconds',
  default: 60,
  min: 0.1,
  max: 600,
} as const satisfies Field;

/** As `limit`, it ends a paged request. `atLimitField` goes with it. */
export const limitField = {
  kind: 'number',
  label: 'Most results',
  default: 0,
  min: 0,
  max: 250_000,
  help: '0 gives them all.',
} as const satisfies Field;

/** As `extra`, it is merged into the request, so that no rare option needs a field of its own. */
export function extraField(placeholder: string): Extract<Field, { kind: 'json' }> {
  const help = "A JSON object, with the names that the service's API gives them.";
  return { kind: 'json', minor: true, label: 'More arguments', placeholder, help };
}

/** A node that does one of several operations on an outside service, through a connection to it. */
export function defineServiceNode<const Type extends string, Id extends string, const F extends Fields>({
  accepts,
  fields,
  operations,
  subject,
  ...rest
}: ServiceNode<Type, Id, F>): NodeDefinition<Type, ServiceFields<Id, F>> {
  const ids = Object.keys(operations) as Id[];
  const usersOf = (name: string) => ids.filter((id) => operations[id].uses.includes(name));
  const chosen = ({ operation }: JsonObject) => ids.find((id) => id === operation);
  const own = Object.entries(fields).map(([name, field]) => {
    const operation = usersOf(name);
    return [
      name,
      operation.length < ids.length ? { ...field, showWhen: { operation, ...field.showWhen } } : field,
    ];
  });

  function summary(params: JsonObject): string {
    const id = chosen(params);
    if (!id) return 'No operation yet';
    const { label, uses } = operations[id];
    return uses.includes(subject) && params[subject] ? `${label}: ${params[subject]}` : label;
  }

  function effect(params: JsonObject): 'read' | 'write' {
    const id = chosen(params);
    return id ? operations[id].effect : 'write';
  }

  return defineNode<Type, ServiceFields<Id, F>>({
    itemsAtOnce: (params) => (effect(params) === 'read' ? READS_AT_ONCE : 1),
    ...rest,
    category: 'service',
    gives: Object.fromEntries(ids.map((id) => [id, operations[id].gives])),
    fields: {
      connection: { kind: 'connection', label: 'Connection', required: true, accepts },
      operation: {
        kind: 'select',
        label: 'Operation',
        options: Object.fromEntries(ids.map((id) => [id, operations[id].label])),
      },
      ...Object.fromEntries(own),
      timeoutSeconds: timeoutField,
    },
    effect,
    summary,
    reaches: (params) => `${rest.title} (${summary(params)})`,
  });
}
