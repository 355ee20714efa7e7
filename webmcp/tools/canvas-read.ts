import { z } from 'zod';
import { ToolPreview } from '@/graphql/operations/tools';
import { quote } from '@/lib/base/text';
import { catalogue } from '@/lib/catalogue/catalogue';
import { requireNode } from '@/lib/workflow/nodes';
import { withStandIns } from '@/lib/workflow/secrets/hide-in-workflow';
import { nodeRef, runInput } from './arguments';
import { overview } from './canvas-overview';
import { defineCanvasTool } from './canvas-tool';
import { itemArguments, itemPaging, itemsAnswer } from './items';
import { nodeTypes } from './node-types';
import { nodeChoice, readNode } from './read-node';

export const read = defineCanvasTool({
  name: 'fg_canvas_read',
  title: 'Read the canvas',
  description:
    "Gives the builder's nodes, connections and problems, unsaved edits included, and the parameters if they fit. With node, all of that node.",
  gives:
    '`workflowId, name, status, unsavedChanges, problemCount, nodes, connections, problems`; with node, `node, params, settings?, problems`',
  input: nodeChoice,
  effect: 'read',
  activity: ({ node }) => (node ? `Read the node ${quote(node)}` : 'Read the canvas'),
  async run(input, canvas, { conceal }) {
    const [state, { refOf }] = [canvas.read(), canvas];
    return (
      (await readNode(state.document, input, { conceal, refOf })) ??
      overview(state, { refOf, offset: input.offset })
    );
  },
});

export const preview = defineCanvasTool({
  name: 'fg_canvas_preview',
  title: 'Preview a node',
  description:
    "Gives a node's output items or error for the canvas as it stands, with no effect and no dialog. Pins or the last run stand in for the trigger and for nodes that reach outside.",
  gives: '`items, total, outputs?, fromLastRun?`; or `error`; or `note`',
  input: z.strictObject({ node: nodeRef, input: runInput, ...itemArguments }),
  effect: 'read',
  activity: ({ node }) => `Preview the output of ${quote(node)}`,
  async run({ node, input, ...choice }, canvas, { query, conceal }) {
    const { document, workflowId, environment } = canvas.read();
    const { id } = requireNode(document, node);
    const { previewNode } = await query(ToolPreview, {
      environment,
      document: await withStandIns(catalogue, document, conceal),
      workflowId,
      node: id,
      input,
      ...itemPaging(choice),
    });
    const { output, failure, substituted } = previewNode;
    const data = {
      error: failure ? { node: failure.nodeName, message: failure.message } : undefined,
      note: output || failure ? undefined : 'No item reaches this node.',
      fromLastRun: substituted.length > 0 ? substituted : undefined,
    };
    return output ? itemsAnswer(data, output, choice, conceal) : { data: { ...data, items: [] } };
  },
});

export const canvasReadTools = [read, nodeTypes, preview];
