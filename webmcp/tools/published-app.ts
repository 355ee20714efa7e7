// The tools that every published app has, with no work from its author.
import { z } from 'zod';
import { AppError } from '@/lib/base/errors';
import { sameJson, stringifyJson } from '@/lib/base/json';
import { listSome, plural, quote } from '@/lib/base/text';
import type { ActionInfo, InputValues, OutputState } from '@/lib/nodes/app/protocol';
import { choicesOf, describeInput, noSuchInput, requireSettable, valuesSchema } from '../app/inputs';
import { actionsOnPage, elementOf, inputsOnPage, outputsOnPage } from '../app/on-page';
import { headOf, outputsAnswer, type Reading, readingOf, rowsOf, unreadable } from '../app/outputs';
import { type Call, defineConsequentialTool, defineTool, type Tool } from '../define-tool';
import { type AppState, mountedApp, type OpenApp, requireApp } from '../page/app';
import { whenIdle } from '../page/settle';
import { proposeAction } from '../proposals/app';
import { type Answer, fromOffset, textFrom, withFields } from '../result';
import { isDisabled } from '../ui/accessible';
import { highlight } from '../ui/highlight';
import { jsonObject, offset, text, wholeNumber } from './arguments';

const onApp = { permission: 'app:use', needs: 'app', returnsUserText: true } as const;

const describeApp = defineTool({
  ...onApp,
  name: 'ui_describe_app',
  title: 'Describe the app',
  description:
    "Lists the inputs on screen with their values, choices and limits, the buttons that agents may press, and the outputs. Tools named fg_app_* are the app's own.",
  gives:
    '`title, description, inputs[{id, label, kind, value, disabled?, choices?, totalChoices?, min?, max?, step?, help?, error?}], actions[{id, label, help?}], outputs[{id, label, kind, status}]`; with `input`, its `choices`',
  input: z.strictObject({
    input: text('The id of one input, to list all of its choices.').optional(),
    offset,
  }),
  effect: 'read',
  activity: () => 'Look over the app',
  async run({ input: id, offset }) {
    const state = requireApp().read();
    if (id === undefined) return appOverview(state, offset);
    const inputs = inputsOnPage(state);
    const input = inputs.find((each) => each.id === id);
    if (!input) throw new AppError('NOT_FOUND', noSuchInput(id, inputs));
    return fromOffset({ choices: choicesOf(input) }, offset);
  },
});

export function appOverview(state: AppState, offset?: number): Answer {
  const { title, description } = state.view;
  const lists = {
    inputs: inputsOnPage(state).map(describeInput),
    actions: actionsOnPage(state).map(({ id, label, help }) => ({ id, label, help: help || undefined })),
    outputs: outputsOnPage(state).map((output) => headOf(output, state.isStale)),
  };
  return withFields(offset ? {} : { title, description }, fromOffset(lists, offset));
}

const VALUES = 'New values by input id. The others keep theirs.';

const setInputs = defineTool({
  ...onApp,
  name: 'ui_set_inputs',
  title: "Set the app's inputs",
  description:
    "Sets the app's controls as the person would, and gives the outputs once the screen shows them; ui_read_outputs takes nextOffset. If one value is refused, none is set. Values must fit the present choices, so first set an input that others depend on. reset names inputs whose values no longer fitted.",
  gives: '`reset?[{id, value}]` and the `outputs` of `ui_read_outputs`',
  input: z.strictObject({ values: jsonObject.describe(VALUES) }),
  effect: 'edit',
  activity: ({ values }) => `Set ${listSome(Object.keys(values).map(quote), 4) || 'no inputs'} in the app`,
  async run(input, call) {
    const app = requireApp();
    // Choices and limits are those of the last recomputation, so one that is due comes first. If it fails,
    // these values may be what mends it.
    const before = await whenShown(app, call).catch(() => stateOf(app, call));
    const inputs = inputsOnPage(before);
    const values = requireSettable(inputs, input.values);
    app.setInputs(values);
    for (const id of Object.keys(values)) {
      const element = elementOf('input', id);
      if (element) highlight(element);
    }
    const after = await whenShown(app, call, 'The inputs are set, but the outputs are stale. ');
    const intended: InputValues = {
      ...Object.fromEntries(inputs.map(({ id, value }) => [id, value])),
      ...values,
    };
    const reset = inputsOnPage(after)
      .filter(({ id, value }) => Object.hasOwn(intended, id) && !sameJson(value, intended[id]))
      .map((changed) => ({ id: changed.id, value: describeInput(changed).value }));
    return outputsAnswer(allReadings(after), 0, reset.length > 0 ? { reset } : {});
  },
});

const readOutputs = defineTool({
  ...onApp,
  name: 'ui_read_outputs',
  title: "Read the app's outputs",
  description:
    "Gives the app's outputs as they are on screen: text, code, numbers, and tables and charts as rows. It waits for a recomputation that is under way. A long table or text goes on at nextOffset.",
  gives:
    '`outputs[{id, label, kind, status}]`, each with its `text`, `value`, `rows` or `error`: see [published apps](../build/apps.md#reading-outputs)',
  input: z.strictObject({
    ids: z.array(z.string().max(500)).max(100).optional().describe('Output ids. Default: all.'),
    row: wholeNumber(
      0,
      'With one id, the index of a row that came shortened. Gives its JSON as text; offset then counts characters.',
    ).optional(),
    offset,
  }),
  effect: 'read',
  activity: () => "Read the app's outputs",
  async run({ ids = [], row, offset }, call) {
    const state = await whenShown(requireApp(), call, 'The outputs are stale. ');
    if (row !== undefined) return readRow(state, ids, row, offset);
    const chosen = [...new Set(ids)].map((id) => {
      const output = findOutput(state, id);
      return output ? readingOf(output, state.isStale) : unreadable(id);
    });
    return outputsAnswer(ids.length > 0 ? chosen : allReadings(state), offset);
  },
});

const invokeAction = defineConsequentialTool({
  ...onApp,
  name: 'ui_invoke_action',
  title: "Press the app's button",
  description:
    "Presses one of the buttons that ui_describe_app lists, once the person allows it. That starts a run with the app's present inputs. It does not wait for the run: follow it with fg_run_get.",
  gives: '`runId` and the `outputs` of `ui_read_outputs`',
  input: z.strictObject({ id: text("An action's id, from ui_describe_app.") }),
  permission: 'run:start',
  activity: ({ id }) => `Press ${quote(id)} in the app`,
  async propose(query, { id }) {
    const app = requireApp();
    const { button, ...action } = requireAction(app.read(), id);
    highlight(button);
    return proposeAction(query, app, action);
  },
  async run({ id }, call) {
    const app = requireApp();
    const runId = await app.runAction(id, call.intent);
    return outputsAnswer(allReadings(app.read()), 0, { runId });
  },
});

/** The app's state, unless the call has ended or the app has closed meanwhile. */
function stateOf(app: OpenApp, { signal }: Call): AppState {
  signal.throwIfAborted();
  if (mountedApp.getState() !== app) throw new AppError('CANCELLED', 'The app was closed.');
  return app.read();
}

/** Resolves once the screen shows the outputs for what the controls hold. */
async function whenShown(app: OpenApp, call: Call, whatFailureLeaves = ''): Promise<AppState> {
  try {
    await untilClosed(app.whenComputed());
  } catch (error) {
    stateOf(app, call);
    if (!(error instanceof AppError)) throw error;
    throw new AppError(error.code, whatFailureLeaves + error.message, error);
  }
  await whenIdle(call.signal);
  return stateOf(app, call);
}

/** Otherwise a call would wait out its time for an app that is gone. */
function untilClosed(work: Promise<void>): Promise<void> {
  return new Promise((resolve, reject) => {
    const stopListening = mountedApp.subscribe(() => resolve());
    work.then(resolve, reject).finally(stopListening);
  });
}

function allReadings(state: AppState): Reading[] {
  return outputsOnPage(state).map((output) => readingOf(output, state.isStale));
}

/** Undefined for one that agents may not read. */
function findOutput(state: AppState, id: string): OutputState | undefined {
  const outputs = outputsOnPage(state);
  if (state.view.outputs.some((output) => output.id === id))
    return outputs.find((output) => output.id === id);
  const ids = listSome(outputs.map((output) => output.id)) || 'none';
  throw new AppError('NOT_FOUND', `No output ${quote(id)}. Outputs: ${ids}.`);
}

function readRow(state: AppState, [id, ...others]: string[], index: number, offset?: number): Answer {
  if (id === undefined || others.length > 0)
    throw new AppError('INVALID_INPUT', 'With row, give exactly one id in ids.');
  const output = findOutput(state, id);
  if (!output) return outputsAnswer([unreadable(id)]);
  const rows = output.status === 'ready' ? rowsOf(output.content) : [];
  const row = rows[index];
  if (!row)
    throw new AppError(
      'NOT_FOUND',
      `No row ${index}: ${quote(id)} has ${plural(rows.length, 'row')}, from 0.`,
    );
  return { data: textFrom(stringifyJson(row), offset) };
}

function requireAction(state: AppState, id: string): ActionInfo & { button: Element } {
  const actions = actionsOnPage(state);
  const action = actions.find((each) => each.id === id);
  if (action && isDisabled(action.button))
    throw new AppError('CONFLICT', `The button ${quote(action.label)} is disabled for now.`, {
      retryable: true,
    });
  if (action) return action;
  if (elementOf('action', id))
    throw new AppError('NEEDS_USER', `Only the person can press ${quote(id)}. Ask them to.`);
  const ids = listSome(actions.map((each) => each.id)) || 'none';
  throw new AppError('NOT_FOUND', `No action ${quote(id)}. Actions: ${ids}.`);
}

export const publishedAppTools = [describeApp, setInputs, readOutputs, invokeAction];

/** The same tools, with the schema of `ui_set_inputs` made for the inputs that are on the page. */
export function publishedAppToolsFor(state: AppState): Tool[] {
  const values = { ...valuesSchema(inputsOnPage(state)), description: VALUES };
  const pageSchema = {
    type: 'object',
    properties: { values },
    required: ['values'],
    additionalProperties: false,
  };
  return publishedAppTools.map((tool) => (tool === setInputs ? { ...tool, pageSchema } : tool));
}
