import { type JsonObject, objectsIn } from '@/lib/base/json';
import { plural } from '@/lib/base/text';
import { defineTrigger, refuseExpressions } from '@/lib/node-kit/define-trigger';

export default defineTrigger({
  type: 'failure_trigger',
  title: 'Failure trigger',
  defaultName: 'On failure',
  description: 'Starts the workflow when a live run in this workspace fails.',
  gives:
    'One item: {runId, workflow: {id, name}, version, environment, trigger, node: {id, name}, error, failedAt, url}.',
  keywords: ['error', 'failed', 'alert', 'monitor', 'catch', 'error trigger'],
  icon: 'Siren',
  order: 40,
  fields: {
    watch: { kind: 'select', label: 'Watch', options: { all: 'All workflows', chosen: 'Chosen workflows' } },
    workflows: {
      kind: 'list',
      label: 'Workflows',
      rowLabel: 'Workflow',
      required: true,
      showWhen: { watch: ['chosen'] },
      fields: { id: { kind: 'text', format: 'workflow', label: 'Workflow', required: true } },
    },
  },
  starts: (params) => ({
    by: 'event',
    event: 'run_failed',
    workflowIds: params.watch === 'all' ? undefined : chosenIds(params),
  }),
  summary: (params) =>
    params.watch === 'all'
      ? 'When any workflow fails'
      : `When a run fails, in ${plural(chosenIds(params).length, 'chosen workflow')}`,
  check: (params) =>
    (params.watch === 'all' ? [] : chosenIds(params)).flatMap((id, index) =>
      refuseExpressions({ id }, ['id']).map((fault) => ({ ...fault, param: `workflows.${index}.id` })),
    ),
  sample: () => ({
    runId: 'sample',
    workflow: { id: 'sample', name: 'Sample workflow' },
    version: 1,
    environment: 'production',
    trigger: 'SCHEDULE',
    node: { id: 'sample', name: 'Sample node' },
    error: 'This is a sample, and nothing failed.',
    failedAt: new Date().toISOString(),
    url: 'https://flowgrid.example/runs/sample',
  }),
});

function chosenIds({ workflows }: JsonObject): string[] {
  return objectsIn(workflows).map(({ id }) => String(id).trim());
}
