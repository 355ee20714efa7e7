import { defineTrigger } from '@/lib/node-kit/define-trigger';
import { toolFaults, toolFields } from '@/lib/node-kit/tool-fields';
import { placeFaults, placeFields, sectionField, toolNameOf } from '../app/fields';
import { appProblems } from '../app/problems';

/** The tool contract's limit for every name. */
const MAX_TOOL_NAME_LENGTH = 30;
const MAX_DESCRIPTION_LENGTH = 500;

export default defineTrigger({
  type: 'app_tool',
  title: 'Tool trigger',
  defaultName: 'Tool',
  description: 'Offers agents a tool while the app is open.',
  gives: 'One item: {arguments, inputs}.',
  keywords: ['app', 'agent', 'webmcp', 'function'],
  icon: 'Wrench',
  order: 450,
  fields: {
    name: placeFields.name,
    section: { ...sectionField, help: 'Goes before its name: fg_app_filters_reset.' },
    ...toolFields,
    access: {
      kind: 'select',
      label: 'Effect',
      options: { read: 'Read-only', consequential: 'Consequential' },
      help: 'A consequential tool may write. The person is asked first, and its run is stored.',
    },
  },
  starts: () => ({ by: 'event', event: 'app_used' }),
  sample: (_params, _now, inputs) => ({ arguments: {}, inputs }),
  checkWorkflow: appProblems,
  summary: (params) => (params.name ? toolNameOf(params) : 'When an agent calls'),
  check(params) {
    const faults = placeFaults(params, ['description']);
    if (toolNameOf(params).length > MAX_TOOL_NAME_LENGTH) {
      const message = `With fg_app_ and its section, a tool's name has at most ${MAX_TOOL_NAME_LENGTH} characters.`;
      faults.push({ param: 'name', message });
    }
    return [...faults, ...toolFaults(params, MAX_DESCRIPTION_LENGTH)];
  },
});
