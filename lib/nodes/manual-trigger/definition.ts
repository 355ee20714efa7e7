import { defineTrigger } from '@/lib/node-kit/define-trigger';

export default defineTrigger({
  type: 'manual_trigger',
  title: 'Manual trigger',
  defaultName: 'Start',
  description: 'Starts the workflow when someone runs it. The input of the run becomes its item.',
  gives: "The run's input as its items, or one empty item.",
  keywords: ['start', 'run', 'click', 'button', 'trigger manually'],
  icon: 'MousePointerClick',
  order: 10,
  fields: {},
  starts: () => ({ by: 'event', event: 'run_pressed' }),
  summary: () => 'When you press Run',
});
