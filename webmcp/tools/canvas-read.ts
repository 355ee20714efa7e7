import { z } from 'zod';
import { ToolPreview } from '@/graphql/operations/tools';
import { quote } from '@/lib/base/text';
import { catalogue } from '@/lib/catalogue/catalogue';
import { requireNode } from '@/lib/workflow/nodes';
import { findProblems } from '@/lib/workflow/problems';
import { withStandIns } from '@/lib/workflow/secrets/hide-in-workflow';
import { type Answer, fromOffset } from '../result';
import { nodeRef, runInput } from './arguments';
import { defineCanvasTool, labelFor, type Surface } from './canvas-tool';
import { itemArguments, itemPaging, itemsAnswer } from './items';
import { nodeTypes } from './node-types';
import { describeConnections, nodeChoice, readNode, summarise } from './read-node';

export const read = defineCanvasTool({
  name: 'fg_canvas_read',
  title: 'Read the canvas',
  description:
    "Gives the open builder's nodes, connections and problems, unsaved edits included. With node, gives that node's parameters, changed settings and problems.",
  gives:
    '`workflowId, name, unsavedChanges, problemCount, nodes, connections, problems`; with node, `node, params, settings?, problems`',
  input: nodeChoice,
  effect: 'read',
  activity: ({ node }) => (node ? `Read the node ${quote(node)}` : 'Read the canvas'),
  async run(input, canvas, { conceal }) {
    const state = canvas.read();
    return (await readNode(state.document, input, { conceal })) ?? overview(state, input.offset);
  },
});

function overview(
  { workflowId, document, unsavedChanges }: ReturnType<Surface['read']>,
  from: number | undefined,
): Answer {
  const labels = new Map(document.nodes.map((node) => [node.id, labelFor(node)]));
  const connections = describeConnections(document);
  const problems = findProblems(catalogue, document).map(({ nodeId = '', ...problem }) => ({
    node: labels.get(nodeId),
    ...problem,
  }));
  return {
    data: { workflowId, name: document.name, unsavedChanges, problemCount: problems.length },
    ...fromOffset({ nodes: document.nodes.map(summarise), connections, problems }, from),
  };
}

export const preview = defineCanvasTool({
  name: 'fg_canvas_preview',
  title: 'Preview a node',
  description:
    "Checks your work: gives a node's output items, or the error, for the canvas as it stands. Asks nobody and saves nothing. Pinned nodes give their pins. Nodes that reach outside, such as http_request, are not run: their output from the last run stands in, or turn them off and pass sample data as input.",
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
