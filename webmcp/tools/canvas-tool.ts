import type { z } from 'zod';
import { catalogue } from '@/lib/catalogue/catalogue';
import type { Canvas, CanvasState } from '@/lib/features/builder/canvas';
import type { WorkflowDocument } from '@/lib/workflow/document';
import { findProblems } from '@/lib/workflow/problems';
import { type Call, type Declaration, defineTool, type Tool } from '../define-tool';
import { requireCanvas } from '../page/canvas';
import type { Answer } from '../result';
import { refOfCard } from '../ui/likely-next';

/** What the tools work on: the open builder, or a stored draft. */
export type Surface = Pick<Canvas, 'edit' | 'reveal'> & {
  read(): Pick<CanvasState, 'workflowId' | 'document' | 'environment'> &
    Partial<Pick<CanvasState, 'status' | 'unsavedChanges'>>;
  /** As the Delete key does. A stored draft has no dialog to get round, and its restore point keeps what goes. */
  asksToDisconnect?: true;
  /** For the `ui_*` tools. */
  refOf?(nodeId: string): string | undefined;
};

export type CanvasTool<Input extends z.ZodObject> = Omit<Tool, 'input'> & {
  input: Input;
  runOn: CanvasDeclaration<Input>['run'];
};

interface CanvasDeclaration<Input extends z.ZodObject>
  extends Omit<Declaration<Input>, 'permission' | 'needs' | 'returnsUserText'> {
  effect: 'read' | 'edit';
  returnsUserText?: boolean;
  run(input: z.output<Input>, canvas: Surface, call: Call): Answer | Promise<Answer>;
}

/** A tool of the open builder. Every result says whether the canvas saves itself. */
export function defineCanvasTool<Input extends z.ZodObject>({
  run,
  returnsUserText = true,
  ...tool
}: CanvasDeclaration<Input>): CanvasTool<Input> {
  const inBuilder = defineTool({
    ...tool,
    returnsUserText,
    permission: 'workflow:edit',
    needs: 'canvas',
    async run(input, call) {
      const canvas = requireCanvas();
      const answer = await run(input, { ...canvas, refOf: refOfCard, asksToDisconnect: true }, call);
      return { ...answer, data: { ...answer.data, autosaves: canvas.read().autosaves } };
    },
  });
  return { ...inBuilder, input: tool.input, runOn: run };
}

export function problemsOf(
  document: WorkflowDocument,
  nodeId: string,
): { param?: string; message: string }[] {
  return findProblems(catalogue, document)
    .filter((problem) => problem.nodeId === nodeId)
    .map(({ param, message }) => ({ param, message }));
}

/** Either works as an argument. A name says more, unless it is so long that it might be shortened. */
export function labelFor({ id, name }: { id: string; name: string }): string {
  return name.length <= 60 ? name : id;
}
