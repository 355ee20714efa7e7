import { z } from 'zod';
import { isJsonObject } from '@/lib/base/json';
import { catalogue } from '@/lib/catalogue/catalogue';
import type { RunInput } from '@/lib/workflow/run-input';
import { withRealInput } from '@/lib/workflow/test-plan';
import { requireTestTrigger, webhookOf } from '@/lib/workflow/triggers';
import { defineConsequentialTool } from '../define-tool';
import { requireCanvas, type TestChoice } from '../page/canvas';
import { runInput, text } from './arguments';
import { fieldWarnings } from './field-warnings';
import { LONGEST_WAIT_SECONDS } from './poll-run';
import { OUTCOME, startedRun, waitSeconds } from './started-run';

export const testWorkflow = defineConsequentialTool({
  name: 'fg_workflow_test',
  title: 'Test the canvas',
  description:
    "Runs the canvas as it stands, with real effects, once the person allows it. A workflow that was never saved is saved as a draft first. Gives the result or failedStep, and the answer that a webhook's caller would get.",
  gives: `\`runId, status, answer?{status, headers, body}, warnings?\`, ${OUTCOME}`,
  input: z.strictObject({
    input: runInput.describe("The trigger's item or items. For a webhook: {body, query?, headers?}."),
    trigger: text('Which trigger, if there are several.').optional(),
    waitSeconds: waitSeconds.describe(`Default: ${LONGEST_WAIT_SECONDS}.`),
  }),
  permission: 'workflow:edit',
  needs: 'canvas',
  returnsUserText: true,
  activity: () => 'Test the workflow on the canvas',
  async propose(_, choice) {
    const item = await asItem(choice);
    return { ...(await requireCanvas().test(item).agent()), item };
  },
  async run({ waitSeconds = LONGEST_WAIT_SECONDS }, call, { item }) {
    const canvas = requireCanvas();
    const run = await canvas.test(item).onAction(call.intent);
    const beside = { version: undefined, isTest: undefined, autosaves: canvas.read().autosaves };
    const answer = await startedRun(call, run, { waitSeconds, isTest: true, beside });
    if (answer.data?.status !== 'SUCCEEDED') return answer;
    return { ...answer, lists: { ...(await fieldWarnings(canvas, call)), ...answer.lists } };
  },
});

/** Makes a whole request of a part of one, or of a body alone. */
async function asItem({ input, trigger }: TestChoice): Promise<TestChoice> {
  if (input === undefined) return { trigger };
  const document = withRealInput(catalogue, requireCanvas().read().document);
  const node = requireTestTrigger(catalogue, document, trigger);
  if (!webhookOf(catalogue, node)) return { input, trigger };
  // It brings Luxon, which the builder does not need to open.
  const { testItems } = await import('@/lib/workflow/test-items');
  const [sample = {}] = testItems(catalogue, document, node, null);
  const hasOnlyItsParts = isJsonObject(input) && Object.keys(input).every((key) => key in sample);
  const isRequest =
    hasOnlyItsParts && ('body' in input || [input.query, input.headers, input.params].some(isJsonObject));
  return { input: { ...sample, ...(isRequest ? input : { body: input }) } as RunInput, trigger };
}
