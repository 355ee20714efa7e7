import type { Tool } from './define-tool';
import { appTools } from './tools/app';
import { canvasEditTools } from './tools/canvas-edit';
import { canvasReadTools } from './tools/canvas-read';
import { testWorkflow } from './tools/canvas-test';
import { runTools } from './tools/runs';
import { uiTools } from './tools/ui';
import { workflowActionTools } from './tools/workflow-actions';
import { workflowTools } from './tools/workflows';

/** The tools whose code every page loads. A published app's page brings its own. */
export const SHELL_TOOLS: readonly Tool[] = [
  ...appTools,
  ...uiTools,
  ...workflowTools,
  ...runTools,
  ...workflowActionTools,
  ...canvasReadTools,
  ...canvasEditTools,
  testWorkflow,
];
