/** The whole sequence, since menus open on `pointerdown` and tabs on `mousedown`. */
export function click(element: Element): void {
  const { x, y, width, height } = element.getBoundingClientRect();
  const init: PointerEventInit = {
    bubbles: true,
    cancelable: true,
    composed: true,
    view: window,
    clientX: x + width / 2,
    clientY: y + height / 2,
    pointerId: 1,
    pointerType: 'mouse',
    isPrimary: true,
    detail: 1,
  };
  // As in a browser, a cancelled `pointerdown` is followed by no mouse events but the click.
  const sendsMouseEvents = element.dispatchEvent(new PointerEvent('pointerdown', { ...init, buttons: 1 }));
  if (sendsMouseEvents) element.dispatchEvent(new MouseEvent('mousedown', { ...init, buttons: 1 }));
  element.dispatchEvent(new PointerEvent('pointerup', init));
  if (sendsMouseEvents) element.dispatchEvent(new MouseEvent('mouseup', init));
  element.dispatchEvent(new PointerEvent('click', init));
}
