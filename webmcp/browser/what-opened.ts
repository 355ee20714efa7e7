// A call that changes the page tells what the agent would otherwise ask next.

import { matchOpenPage } from '@/lib/base/terms/pages';
import type { Data } from '@/lib/base/terms/tools';
import type { OpenCanvas } from '../page/canvas';
import type { Answer } from '../result';
import { overview } from '../tools/canvas-overview';
import { likelyButtons, refOfCard } from '../ui/likely-next';

export interface Scene {
  path: string;
  tools: string[];
  canvas: OpenCanvas | null;
  app: { introduce(): Answer } | null;
}

export function withWhatOpened(answer: Answer, before: Scene, after: Scene): Answer {
  const data = {
    ...answer.data,
    toolsAdded: namesNotIn(before.tools, after.tools),
    toolsRemoved: namesNotIn(after.tools, before.tools),
    ...(after.path !== before.path && matchOpenPage(after.path) && { buttons: likelyButtons() }),
  };
  const opened = introduce(before, after, data);
  if (!opened) return { ...answer, data };
  // They say more than the new page's controls would.
  return { data: { ...opened.data, ...data }, lists: opened.lists };
}

function introduce(before: Scene, { canvas, app }: Scene, data: Data): Answer | undefined {
  if (app && app !== before.app) return app.introduce();
  if (!canvas || canvas === before.canvas || data.node) return undefined;
  return overview(canvas.read(), { refOf: refOfCard, beside: data });
}

function namesNotIn(others: string[], names: string[]): string[] | undefined {
  const own = names.filter((name) => !others.includes(name));
  return own.length > 0 ? own : undefined;
}
