// A call that changes the page tells what the agent would otherwise ask next.

import { matchOpenPage } from '@/lib/base/terms/pages';
import type { Call } from '../define-tool';
import type { OpenCanvas } from '../page/canvas';
import type { Answer } from '../result';
import { overview } from '../tools/canvas-overview';
import { fieldWarnings } from '../tools/field-warnings';
import { likelyButtons, refOfCard } from '../ui/likely-next';

export interface Scene {
  path: string;
  tools: string[];
  canvas: OpenCanvas | null;
  app: { introduce(): Answer } | null;
}

export async function withWhatOpened(
  answer: Answer,
  before: Scene,
  after: Scene,
  call: Call,
): Promise<Answer> {
  const data = {
    ...answer.data,
    toolsAdded: namesNotIn(before.tools, after.tools),
    toolsRemoved: namesNotIn(after.tools, before.tools),
    ...(after.path !== before.path && matchOpenPage(after.path) && { buttons: likelyButtons() }),
  };
  const { app, canvas } = after;
  // What has opened says more than the new page's controls, so those are the first to be cut.
  const beforeOwn = (opened: Answer): Answer => ({
    data: { ...opened.data, ...data },
    lists: { ...opened.lists, ...answer.lists },
  });
  if (app && app !== before.app) return beforeOwn(app.introduce());
  if (!canvas || canvas === before.canvas || answer.data?.node) return { ...answer, data };
  const warnings = await fieldWarnings(canvas, call);
  const { data: facts, lists } = overview(canvas.read(), {
    refOf: refOfCard,
    beside: { ...data, ...warnings },
  });
  return beforeOwn({ data: facts, lists: { ...warnings, ...lists } });
}

function namesNotIn(others: string[], names: string[]): string[] | undefined {
  const own = names.filter((name) => !others.includes(name));
  return own.length > 0 ? own : undefined;
}
