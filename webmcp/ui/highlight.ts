import { mountedCanvas } from '../page/canvas';

const HIGHLIGHT_MS = 1_600;
const timers = new WeakMap<Element, ReturnType<typeof setTimeout>>();

/** Shows the person which control an agent is touching. */
export function highlight(element: Element): void {
  const nodeId = element.closest('.react-flow__node')?.getAttribute('data-id');
  // The canvas pans; scrolling its container would shift it for good.
  if (nodeId) mountedCanvas.getState()?.reveal([nodeId]);
  else if (!element.closest('.react-flow')) element.scrollIntoView({ block: 'nearest', inline: 'nearest' });

  element.setAttribute('data-agent-touched', '');
  clearTimeout(timers.get(element));
  timers.set(
    element,
    setTimeout(() => element.removeAttribute('data-agent-touched'), HIGHLIGHT_MS),
  );
}
