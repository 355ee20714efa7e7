import { isControl, isDisabled, isShown } from './accessible';
import { isOffLimits } from './off-limits';
import { entryFor } from './snapshot';

const MOST_BUTTONS = 6;

const isUsable = (element: Element): boolean =>
  isControl(element) && isShown(element) && !isOffLimits(element);

/** Refs by name, which spare an agent a snapshot. A guarded control still asks the person. */
export function likelyButtons(): Record<string, string> {
  const marked = [...document.querySelectorAll('[data-likely-next], [data-likely-next] *')];
  const entries = marked
    .filter((each) => isUsable(each) && !isDisabled(each))
    .slice(0, MOST_BUTTONS)
    .map((each) => entryFor(each));
  return Object.fromEntries(entries.map(({ name, ref }) => [name, ref]));
}

export function refOfCard(nodeId: string): string | undefined {
  const card = document.querySelector(`[data-card="${CSS.escape(nodeId)}"]`);
  return card && isUsable(card) ? entryFor(card).ref : undefined;
}
