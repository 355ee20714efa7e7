import type { Page } from '@playwright/test';
import { expectLoaded } from './waiting';

/**
 * Runs in the page. Each call of `next` waits until the page is at rest, and gives the next control to click in the
 * topmost dialog or menu, or else on the page. It says yes to everything before it closes anything.
 */
function installGuide({ within, password }: { within: string; password: string }) {
  const CONTROL = 'button, [role^="menuitem"], input[type="checkbox"]:not(:checked)';
  const SAFE = '[data-agent="safe"]';
  const CLOSES = /^(Cancel|Close|Deny|Discard|Done|Keep)$/;
  const LEAVES = /^(Duplicate|Debug in builder|Runs and versions|Version history)$/;
  const TYPED = { password, email: 'program@example.test', number: '5', url: 'https://example.test' };
  /** By the name of the control that opened their layer. */
  const tried = new Set();
  const start = location.pathname;
  const openers = new WeakMap();
  let last: { element: Element; key: string } | undefined;
  let landed = 0;
  /** The mutations for which the server wanted a passkey. */
  const refused = [];

  addEventListener(
    'click',
    (event) => event.isTrusted && last?.element.contains(event.target) && landed++,
    true,
  );
  let inFlight = 0;
  const send = window.fetch;
  window.fetch = async (url, init) => {
    inFlight++;
    try {
      const response = await send(url, init);
      const mutation = /^\{"query":"mutation (\w+)/.exec(init?.body)?.[1];
      if (mutation && (await response.clone().json()).errors?.[0].extensions.needs?.passkey)
        refused.push(mutation);
      return response;
    } finally {
      inFlight--;
    }
  };

  const frame = () => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  const nameOf = (element) =>
    (element.getAttribute('aria-label') ?? (element.labels?.[0] ?? element).textContent)
      .trim()
      .replace(/\d+/g, '');
  const topLayer = () =>
    document.querySelector('dialog[open]') ??
    [...document.querySelectorAll('[role="dialog"], [role="menu"]')].at(-1) ??
    document.querySelector(within);
  const isWorking = () =>
    inFlight > 0 ||
    document.querySelector('[aria-busy="true"]') ||
    topLayer()?.querySelector('[data-inert], button .animate-spin, dialog [aria-disabled="true"]');

  function fill(layer) {
    for (const field of layer.querySelectorAll(
      'input:not([type="checkbox"], [readonly]), textarea[required]',
    )) {
      if (field.value || !(field.required || field.type === 'password' || field.type === 'number')) continue;
      field.focus();
      document.execCommand('insertText', false, TYPED[field.type] ?? 'program');
    }
  }

  return {
    outcome: () => ({ landed, refused }),
    async next() {
      for (let calm = 0; calm < 2; await frame()) calm = isWorking() ? 0 : calm + 1;
      if (location.pathname !== start) throw new Error(`${last?.key} left the page. Add it to LEAVES.`);
      const layer = topLayer();
      const isPage = layer.matches(within);
      if (!isPage && !openers.has(layer)) openers.set(layer, last);
      fill(layer);
      await frame();
      const place = openers.get(layer)?.key ?? '';
      const controls = [...layer.querySelectorAll(CONTROL)]
        .filter(
          (element) => element.checkVisibility() && !element.matches(':disabled, [aria-disabled="true"]'),
        )
        .filter((element) => !LEAVES.test(nameOf(element)))
        .map((element) => ({ element, key: `${place} > ${nameOf(element)}` }));
      const isCloser = ({ element }) => !isPage && CLOSES.test(nameOf(element));
      const untried = controls.filter((control) => !isCloser(control) && !tried.has(control.key));
      // What only changes the view may take other controls off the screen.
      if (isPage) untried.sort((a, b) => Number(a.element.matches(SAFE)) - Number(b.element.matches(SAFE)));
      // A menu closes with each choice, and is opened again for the next.
      if (layer.matches('[role="menu"]') && untried.length > 1) tried.delete(place);
      last =
        untried[0] ??
        controls.findLast((each) => nameOf(each.element) === 'Discard') ??
        controls.find(isCloser);
      if (!last) return isPage ? null : 'Escape';
      tried.add(last.key);
      last.element.scrollIntoView({ block: 'center' });
      const { x, y, width, height } = last.element.getBoundingClientRect();
      return { name: last.key, x: x + width / 2, y: y + height / 2 };
    },
  };
}

/** As a program with the real mouse, which knows the password: fills every form, and clicks every control in `within`. */
export async function crawlWithMouse(page: Page, options: { within: string; password: string }) {
  await expectLoaded(page);
  const guide = await page.evaluateHandle(installGuide, options);
  const clicked: string[] = [];
  for (;;) {
    const target = await guide.evaluate(({ next }) => next());
    if (!target) return { clicked, ...(await guide.evaluate(({ outcome }) => outcome())) };
    if (target === 'Escape') await page.keyboard.press(target);
    else {
      await page.mouse.click(target.x, target.y);
      // What appears under a resting pointer is inert for a moment.
      await page.mouse.move(0, 0);
      clicked.push(target.name);
    }
  }
}
