import { z } from 'zod';
import { AppError } from '@/lib/base/errors';
import { newId } from '@/lib/base/ids';
import { plural, quote } from '@/lib/base/text';
import { catalogue } from '@/lib/catalogue/catalogue';
import { nameSchema } from '@/lib/workflow/document';
import { EditError } from '@/lib/workflow/edits/apply-edits';
import { resolveConnection } from '@/lib/workflow/edits/connect';
import type { Edit } from '@/lib/workflow/edits/edit';
import { requireNode } from '@/lib/workflow/nodes';
import { findProblems } from '@/lib/workflow/problems';
import type { Call } from '../define-tool';
import { nextFrame } from '../page/settle';
import { type Answer, withFields } from '../result';
import { likelyButtons } from '../ui/likely-next';
import { applyAsAgent } from './apply-as-agent';
import { anyJson, jsonObject, nodeRef, text } from './arguments';
import { defineCanvasTool, labelFor, problemsOf, type Surface } from './canvas-tool';

const MAX_EDITS = 200;

const output = text(
  'The output to leave from, such as true or false for an if. Default: the first.',
).optional();

/** The arguments of each edit, alone or within fg_canvas_edit. */
const ARGUMENTS = {
  add_node: z.strictObject({
    type: text('A type id from fg_canvas_node_types, such as http_request, if, set, code or wait.'),
    name: text("A name that no other node has. Default: the type's title.").optional(),
    operation: text("One of the type's operations.").optional(),
    params: jsonObject.optional().describe('Parameters by name, as fg_canvas_node_types lists them.'),
    after: text(
      'The node to connect it to. It makes a branch there: to put it between two, also disconnect and connect.',
    ).optional(),
    output,
  }),
  connect: z.strictObject({
    from: nodeRef,
    to: nodeRef,
    output,
    input: text(
      'The input to enter, such as input2 for a merge or next for a loop. Default: the first free one.',
    ).optional(),
  }),
  rename_node: z.strictObject({ node: nodeRef, name: text('A name that no other node has.') }),
  toggle_node: z.strictObject({
    node: nodeRef,
    enabled: z.boolean().optional().describe('Default: the opposite of now.'),
  }),
  set_param: z.strictObject({
    node: nodeRef,
    param: text('A dotted path, such as url or fields.0.value. The index after the last row adds a row.'),
    value: anyJson.describe('The new value. Text may hold {{ expressions }}.'),
  }),
};

async function editNode(edit: Edit, nodeId: string, canvas: Surface, call: Call): Promise<Answer> {
  const { document, data, warnings } = await applyAsAgent([edit], canvas, call);
  const { id, name, disabled } = requireNode(document, nodeId);
  return {
    data: { node: { id, name, disabled }, ...data },
    lists: { problems: problemsOf(document, id), ...warnings },
  };
}

const changeNode = (edit: Edit & { node: string }, canvas: Surface, call: Call): Promise<Answer> =>
  editNode(edit, requireNode(canvas.read().document, edit.node).id, canvas, call);

const addNode = defineCanvasTool({
  name: 'fg_canvas_add_node',
  title: 'Add a node',
  description:
    'Adds a node, and gives as problems what it still needs. For several edits, use fg_canvas_edit.',
  gives: '`node, problems`',
  input: ARGUMENTS.add_node,
  effect: 'edit',
  activity: ({ type, name }) => `Add the node ${quote(name ?? type)}`,
  async run(input, canvas, call) {
    const id = newId();
    return editNode({ op: 'add_node', id, ...input }, id, canvas, call);
  },
});

const connect = defineCanvasTool({
  name: 'fg_canvas_connect',
  title: 'Connect two nodes',
  description: "Connects one node's output to another's input.",
  gives: '`connection`',
  input: ARGUMENTS.connect,
  effect: 'edit',
  activity: ({ from, to }) => `Connect ${quote(from)} to ${quote(to)}`,
  async run(input, canvas, call) {
    const { document, data, warnings } = await applyAsAgent([{ op: 'connect', ...input }], canvas, call);
    const connection = resolveConnection(catalogue, document, input);
    const label = (id: string) => labelFor(requireNode(document, id));
    return {
      data: {
        connection: { ...connection, from: label(connection.from), to: label(connection.to) },
        ...data,
      },
      lists: warnings,
    };
  },
});

const renameNode = defineCanvasTool({
  name: 'fg_canvas_rename_node',
  title: 'Rename a node',
  description: 'Renames a node. Expressions and code that refer to it follow.',
  gives: '`node, problems`',
  input: ARGUMENTS.rename_node,
  effect: 'edit',
  activity: ({ node, name }) => `Rename ${quote(node)} to ${quote(name)}`,
  run: (input, canvas, call) => changeNode({ op: 'rename_node', ...input }, canvas, call),
});

const toggleNode = defineCanvasTool({
  name: 'fg_canvas_toggle_node',
  title: 'Turn a node on or off',
  description: 'Turns a node on or off. One that is off does nothing, and passes its input on.',
  gives: '`node, problems`',
  input: ARGUMENTS.toggle_node,
  effect: 'edit',
  activity: ({ node, enabled }) =>
    enabled === undefined ? `Toggle ${quote(node)}` : `Turn ${quote(node)} ${enabled ? 'on' : 'off'}`,
  run: (input, canvas, call) => changeNode({ op: 'toggle_node', ...input }, canvas, call),
});

const setParam = defineCanvasTool({
  name: 'fg_canvas_set_param',
  title: 'Set a parameter',
  description:
    "Sets a node's parameter, a cell of a list, or settings.retries, .retryDelaySeconds, .backoff (exponential or fixed), .timeoutSeconds, .once, .alwaysOutput, .atOnce (items side by side), .pace with .pacePer (second or minute), or .onError (stop, continue, or output, which adds the output error). Only the person can set a connection, or a token in a header.",
  gives: '`node, problems`',
  input: ARGUMENTS.set_param,
  effect: 'edit',
  activity: ({ node, param }) => `Set ${quote(param)} of ${quote(node)}`,
  run: (input, canvas, call) => changeNode({ op: 'set_param', ...input }, canvas, call),
});

const withOp = <Op extends keyof typeof ARGUMENTS>(op: Op) =>
  z.strictObject({ op: z.literal(op), ...(ARGUMENTS[op].shape as (typeof ARGUMENTS)[Op]['shape']) });

/** None deletes a node: that stays a guarded control. */
const KINDS = [
  withOp('add_node'),
  withOp('connect'),
  ARGUMENTS.connect.extend({
    op: z.literal('disconnect'),
    input: text('Default: the input that this output is connected to.').optional(),
  }),
  withOp('rename_node'),
  withOp('toggle_node'),
  withOp('set_param'),
  z.strictObject({ op: z.literal('rename_workflow'), name: nameSchema }),
] as const;

type ToolEdit = z.output<(typeof KINDS)[number]>;

export const editList = z
  .array(z.discriminatedUnion('op', KINDS))
  .min(1)
  .max(MAX_EDITS)
  .describe('The edits, in order.');

function toEdit(edit: ToolEdit): Edit {
  if (edit.op === 'add_node') return { ...edit, id: newId() };
  return edit.op === 'rename_workflow' ? { op: 'set_details', name: edit.name } : edit;
}

export async function applyAll(given: readonly ToolEdit[], canvas: Surface, call: Call): Promise<Answer> {
  const edits = given.map(toEdit);
  const { document, data, warnings } = await applyAsAgent(edits, canvas, call).catch((error) => {
    if (!(error instanceof EditError)) throw error;
    throw new AppError(error.code, `edits[${error.index}] failed, so none was applied. ${error.message}`);
  });
  const problems = findProblems(catalogue, document).map(({ nodeId, ...problem }) => ({
    node: nodeId && labelFor(requireNode(document, nodeId)),
    ...problem,
  }));
  const nodes = edits.flatMap((edit) =>
    edit.op === 'add_node' ? [{ id: edit.id, name: requireNode(document, edit.id).name }] : [],
  );
  return {
    data: { applied: edits.length, problemCount: problems.length, ...data },
    lists: { problems, ...warnings, nodes },
  };
}

const editMany = defineCanvasTool({
  name: 'fg_canvas_edit',
  title: 'Make several edits',
  description:
    "The way to build: applies edits in order, all or nothing, as one undo step. An op takes the arguments of the fg_canvas_* tool of its name, and may name nodes that earlier ones add. disconnect asks the person. A new workflow's unused Start gives way to another trigger. Nothing is saved unless autosaves: go on with fg_workflow_test, fg_workflow_activate with save, or ui_click on buttons.Save. To delete a node, ui_press_key Delete on its ref: a chain closes over the gap.",
  gives: '`applied, problemCount, problems, warnings?, note?, nodes, buttons`',
  briefSchema: true,
  input: z.strictObject({ edits: editList }),
  effect: 'edit',
  activity: ({ edits }) => `Make ${plural(edits.length, 'edit')} on the canvas`,
  run: async ({ edits }, canvas, call) => {
    const answer = await applyAll(edits, canvas, call);
    // Activate is disabled until the edits are drawn.
    await nextFrame();
    return withFields({ buttons: likelyButtons() }, answer);
  },
});

export const canvasEditTools = [addNode, connect, renameNode, toggleNode, setParam, editMany];
