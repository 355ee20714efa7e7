import type { JsonObject } from '@/lib/base/json';
import { plural, quote } from '@/lib/base/text';
import type { ParamFault } from '@/lib/node-kit/check-params';
import { defineTrigger, refuseExpressions } from '@/lib/node-kit/define-trigger';
import { templatesIn } from '@/lib/node-kit/expressions/template';
import { shownFields } from '@/lib/node-kit/params';
import { idFrom, inputRows, placeFaults } from '../app/fields';
import { blankInput, describeInput } from '../app/input-state';
import { nestValues } from '../app/input-values';
import { appProblems } from '../app/problems';
import { MAX_INPUTS } from '../app/protocol';
import { inputFields } from './input-fields';

const SLUG = /^(?=.{1,64}$)[a-z\d]+(-[a-z\d]+)*$/;

export default defineTrigger({
  type: 'app_trigger',
  title: 'App trigger',
  defaultName: 'App',
  description:
    'Publishes the workflow as a page at /apps/<slug>, and recomputes its App Outputs when an input changes.',
  gives: 'One item with the inputs by name, nested by section.',
  keywords: ['dashboard', 'page', 'form', 'inputs', 'publish', 'shiny'],
  icon: 'AppWindow',
  order: 430,
  fields: {
    slug: {
      kind: 'text',
      label: 'Slug',
      required: true,
      placeholder: 'sales-explorer',
      help: 'What follows /apps/ in the URL.',
    },
    title: { kind: 'text', label: 'Title', help: "Left empty, it is the workflow's name." },
    description: { kind: 'text', label: 'Description', multiline: true },
    inputs: {
      kind: 'list',
      foldsTo: { title: ['label', 'name'], detail: 'kind' },
      label: 'Inputs',
      rowLabel: 'Input',
      fields: inputFields,
    },
  },
  starts: () => ({ by: 'event', event: 'app_changed' }),
  checkWorkflow: appProblems,
  summary: (params) =>
    params.slug
      ? `/apps/${params.slug}, ${plural(inputRows(params).length, 'input')}`
      : 'When an input changes',
  check(params) {
    const rows = inputRows(params);
    const slugFault = {
      param: 'slug',
      message: 'A slug has up to 64 small letters, digits and single dashes.',
    };
    const tooMany = { param: 'inputs', message: `An app has at most ${MAX_INPUTS} inputs.` };
    return [
      ...(SLUG.test(String(params.slug)) ? [] : [slugFault]),
      ...refuseExpressions(params, ['title', 'description']),
      ...(rows.length > MAX_INPUTS ? [tooMany] : []),
      ...rows.flatMap((row, index) =>
        [...placeFaults(row, []), ...clashes(row, rows.slice(0, index)), ...valueFaults(row)].map(
          ({ param, message }) => ({
            param: `inputs.${index}.${param}`,
            message: `Input ${index + 1}: ${message}`,
          }),
        ),
      ),
    ];
  },
  sample: (params) =>
    nestValues(inputRows(params).map((row) => describeInput(blankInput(row), withoutExpressions(row)))),
});

/** The settings of an input that are known without running anything. */
export function withoutExpressions(row: JsonObject): JsonObject {
  const shown = shownFields(inputFields, row).map(([name]) => [name, row[name] ?? ''] as const);
  return Object.fromEntries(shown.filter(([, value]) => templatesIn(value).length === 0));
}

/** A limit is judged with the other, unless an expression gives that. */
function valueFaults(row: JsonObject): ParamFault[] {
  const fixed = withoutExpressions(row);
  const faultIn = (settings: JsonObject) => describeInput(blankInput(row), settings).error;
  const open = row.kind === 'slider' ? { min: -Number.MAX_VALUE, max: Number.MAX_VALUE } : undefined;
  const faults = Object.entries(fixed).flatMap(([param, value]) => {
    const message = value === '' ? null : faultIn({ ...open, [param]: value });
    return message ? [{ param, message }] : [];
  });
  const { min, max } = fixed;
  const message = faults.length === 0 && min !== undefined && max !== undefined && faultIn({ min, max });
  return message ? [{ param: 'max', message }] : faults;
}

/** A section is a field of the item, so an input outside any section cannot have its name. */
function clashes(row: JsonObject, earlier: JsonObject[]): ParamFault[] {
  if (!row.name) return [];
  const id = idFrom(row);
  if (earlier.some((other) => idFrom(other) === id))
    return [{ param: 'name', message: `Another input is named ${quote(id)}.` }];
  const isTaken = earlier.some((other) => other.section === id || idFrom(other) === row.section);
  return isTaken ? [{ param: 'name', message: 'A section and an input cannot share a name.' }] : [];
}
