import { z } from 'zod';
import { catalogue } from '@/lib/catalogue/catalogue';
import { recompute } from '@/lib/features/apps/server/recompute';
import type { AppView } from '@/lib/nodes/app/protocol';
import { documentSchema, type WorkflowDocument } from '@/lib/workflow/document';
import { describeProblems, findProblems } from '@/lib/workflow/problems';
import { environmentInput, orDefault } from '../inputs';
import { previewRefusal } from '../runs/test-rule';
import { defineRead } from '../service';
import { appInput, openApp, requestFor, requireAppTrigger, valuesInput } from './open-app';
import { schemaProblems } from './publish';

export interface AppPreview {
  view: AppView;
  /** The names of the nodes that would have read from an outside system. */
  heldReads: string[];
  problems: string[];
}

export const viewApp = defineRead({
  permission: 'app:use',
  input: appInput,
  async run(scope, input): Promise<AppView> {
    const { trigger, request } = await openApp(scope, input);
    return scope.runApp(request, (computing) => recompute(computing, trigger, input.values));
  },
});

/** Whoever chooses the document chooses what is read, so this takes the rights that a test run does. */
export const previewApp = defineRead({
  permission: 'workflow:edit',
  alsoNeeds: 'run:start',
  input: valuesInput.extend({
    document: documentSchema,
    environment: environmentInput,
    allowReads: orDefault(z.boolean(), false),
  }),
  async run(scope, { document: given, values, environment, allowReads, signal }): Promise<AppPreview> {
    const document = withLiveAppNodes(given);
    const trigger = requireAppTrigger(document);
    const connectionRefusal = await previewRefusal(scope, environment);
    const held = new Set<string>();
    const preview = { allowReads, onHeldRead: (name: string) => held.add(name) };
    const request = {
      ...(await requestFor(scope, document, environment)),
      preview,
      connectionRefusal,
      signal,
    };
    const view = await scope.runApp(request, (computing) => recompute(computing, trigger, values));
    const problems = [...findProblems(catalogue, document), ...(await schemaProblems(document))];
    return { view, heldReads: [...held], problems: describeProblems(document, problems) };
  },
});

/** Pinned, the app's own nodes would not follow the controls. */
function withLiveAppNodes(document: WorkflowDocument): WorkflowDocument {
  const nodes = document.nodes.map((node) =>
    node.type.startsWith('app_') ? { ...node, pinned: undefined } : node,
  );
  return { ...document, nodes };
}
