import { useEffect } from 'react';
import { createStore } from 'zustand/vanilla';
import { AppError } from '@/lib/base/errors';
import type { RunStatus } from '@/lib/base/terms/statuses';
import type { Intent } from '@/lib/browser/intent';
import type { Canvas } from '@/lib/features/builder/canvas';
import type { RunInput } from '@/lib/workflow/run-input';
import type { Proposal } from '../gate/proposal';

/** What a button of the builder does, and what it asks first when an agent is behind it. */
export interface Command<Result = unknown> {
  agent(): Proposal | Promise<Proposal>;
  onAction(intent: Intent): Result;
}

export interface TestChoice {
  input?: RunInput;
  /** A node's id or name. */
  trigger?: string;
}

export interface OpenCanvas extends Canvas {
  test(choice: TestChoice): Command<Promise<{ id: string; status: RunStatus }>>;
  /** Left out, the environment is the one that is chosen in the builder. */
  saveAndActivate(environment?: string): Command<Promise<{ id: string; version: number }>>;
}

export const mountedCanvas = createStore<OpenCanvas | null>(() => null);

/** Offers the `fg_canvas_*` tools for as long as the caller is mounted. */
export function useCanvasTools(canvas: OpenCanvas): void {
  useEffect(() => {
    mountedCanvas.setState(canvas, true);
    return () => mountedCanvas.setState((current) => (current === canvas ? null : current), true);
  }, [canvas]);
}

export function requireCanvas(): OpenCanvas {
  const canvas = mountedCanvas.getState();
  if (canvas) return canvas;
  throw new AppError(
    'CONFLICT',
    "No editable builder is open. Use fg_workflow_open with view 'builder', or app_navigate to 'new-workflow'.",
  );
}
