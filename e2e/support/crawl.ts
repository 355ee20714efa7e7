/**
 * Runs in the page. As an agent, acts on every control that it can bring to light, and denies every dialog.
 * It goes depth first, and comes back to a control that has vanished by way of those that revealed it.
 * Controls whose names have the same value in `alike` count as one. What matches `without` is made inert.
 */
export async function crawl({ alike, without }: { alike: Record<string, string>; without: string }) {
  const start = location.pathname;
  const results = [];
  let denied = 0;

  new MutationObserver(() => {
    const deny = document.querySelector<HTMLElement>('[role="alertdialog"] button');
    if (!deny) return;
    denied++;
    setTimeout(() => deny.click());
  }).observe(document.body, { childList: true });

  function shutOff() {
    for (const part of document.querySelectorAll(without)) part.toggleAttribute('inert', true);
  }
  shutOff();
  new MutationObserver(shutOff).observe(document.body, { childList: true, subtree: true });

  // Every call asks who is signed in and what to mask. Nothing is stored during a crawl, so the answers stay the same.
  const [answers, send] = [new Map(), window.fetch];
  window.fetch = async (url, init) => {
    if (!/^\{"query":"query (ToolViewer|MaskTexts)\b/.test(init?.body)) return send(url, init);
    if (!answers.has(init.body)) answers.set(init.body, await (await send(url, init)).json());
    return Response.json(answers.get(init.body));
  };

  const tools = await document.modelContext.getTools();
  async function call(name, input) {
    const result = await document.modelContext.executeTool(
      tools.find((tool) => tool.name === name),
      input,
    );
    results.push(result);
    return JSON.parse(result);
  }

  // All rows are alike, and so are controls that differ only in the number, colour or nodes that they name.
  function kindOf({ role, name }) {
    const plain = name
      .replace(/ ?\d+/g, '')
      .replace(
        /^(Node|Add after|(?:Connection|Remove connection|Insert a node) from|Disconnect|Make the note) (?!name$|is on$).*/,
        '$1',
      )
      .replace(/^(No)? ?problems?$/, 'problems')
      .replace(/.* is required\.$/, 'a problem');
    return `${role} ${role === 'row' ? '' : (alike[plain] ?? plain)}`;
  }
  const TEXT = ['heading', 'status', 'alert', 'toast', 'dialog', 'menu'];

  /** Equal for two moments only if the same elements are in the same states. */
  const numbers = new Map();
  function fingerprint() {
    const parts = [];
    for (const element of document.querySelectorAll('body *:not(svg *, [data-webmcp="exclude"] *)')) {
      if (!numbers.has(element)) numbers.set(element, numbers.size);
      parts.push(numbers.get(element), element.value, element.firstChild?.nodeValue);
      for (const { name, value } of element.attributes)
        if (name !== 'style' && name !== 'data-agent-touched') parts.push(name, value);
    }
    return parts.join();
  }

  // Reading a page takes several calls, and many actions leave it as it was.
  const readBefore = new Map();
  async function look() {
    const known = readBefore.get(fingerprint());
    if (known) return known;
    const controls = await read();
    readBefore.set(fingerprint(), controls);
    return controls;
  }

  async function read() {
    const controls = [];
    for (let offset = 0; offset !== undefined; ) {
      const { data } = await call('ui_snapshot', { offset });
      controls.push(...data.controls);
      offset = data.nextOffset;
    }
    return controls.filter(({ role }) => !TEXT.includes(role));
  }

  async function operate({ ref, role, confirm, value }) {
    if (role === 'combobox') {
      const options = (await call('ui_select', { ref, option: '?' })).error.message.split('Options: ')[1];
      if (options) await call('ui_select', { ref, option: options.slice(0, -1).split(', ')[1] ?? '' });
    } else if (role === 'textbox' || role === 'searchbox') {
      // Text in place of a number would block the form's actions.
      const typed = /^\d+$/.test(value) ? '2' : '{}';
      await call('ui_fill', { ref, value: role === 'searchbox' ? 'e' : typed });
      for (const key of ['Control+s', 'Enter']) await call('ui_press_key', { ref, key });
    } else {
      if (confirm) await call('ui_press_key', { ref, key: 'Enter' });
      await call('ui_click', { ref });
    }
    if (location.pathname === start) return;
    await call('ui_snapshot', {});
    await new Promise((arrived) => {
      addEventListener('popstate', arrived, { once: true });
      history.back();
    });
  }

  /** For each kind, the kinds whose use has brought it on screen, the latest first. */
  const openers = new Map();
  const revealedBy = new Map();
  const tried = new Set();
  const unreached = [];
  let onScreen = [];

  async function refresh(cause) {
    const before = new Set(onScreen.map(kindOf));
    onScreen = await look();
    for (const kind of onScreen.map(kindOf)) {
      if (!revealedBy.has(kind)) revealedBy.set(kind, cause);
      if (cause && !before.has(kind)) openers.set(kind, new Set([cause, ...(openers.get(kind) ?? [])]));
    }
  }

  async function reach(kind, sought = new Set()) {
    sought.add(kind);
    const find = () => onScreen.find((control) => kindOf(control) === kind);
    if (!find() && document.querySelector('[role="dialog"], [role="menu"]')) {
      await call('ui_press_key', {
        ref: onScreen.find(({ role, state }) => role !== 'row' && !state?.includes('disabled')).ref,
        key: 'Escape',
      });
      await refresh();
    }
    for (const openerKind of openers.get(kind) ?? []) {
      if (find()) break;
      const opener = !sought.has(openerKind) && (await reach(openerKind, sought));
      if (!opener || find()) continue;
      await operate(opener);
      await refresh(openerKind);
    }
    return find();
  }

  // What the builder offers depends on which node is selected, and the crawl keeps changing that.
  async function reachFromSomeNode(kind) {
    const isNode = (control) => kindOf(control) === 'button Node';
    await reach('button Node');
    for (const { name } of onScreen.filter(isNode)) {
      await reach('button Node');
      await operate(onScreen.find((control) => control.name === name));
      await refresh('button Node');
      const control = await reach(kind);
      if (control) return control;
    }
  }

  // Filters and closers come last, since they take other controls off the screen.
  const isLate = (kind) => /^(searchbox|combobox)|Close|Clear|Cancel$|Decided$|Undo/.test(kind);
  const isOn = ({ state = '' }) => /pressed|expanded/.test(state);
  await refresh();
  for (;;) {
    const untried = [...revealedBy.keys()].filter((kind) => !tried.has(kind));
    const visible = untried.filter((kind) => onScreen.some((control) => kindOf(control) === kind));
    const [early, late] = [visible.filter((kind) => !isLate(kind)), visible.filter(isLate)];
    const kind =
      early.findLast((each) => revealedBy.get(each)) ??
      late.find((each) => revealedBy.get(each)) ??
      untried.findLast((each) => revealedBy.get(each)) ??
      early[0] ??
      untried[0];
    if (!kind) return { results, denied, tried: [...tried], unreached };
    tried.add(kind);
    const control = (await reach(kind)) ?? (await reachFromSomeNode(kind));
    if (!control) {
      unreached.push(kind);
      continue;
    }
    await operate(control);
    await refresh(kind);
    // A toggle that was on is turned on again, or what it showed would stay hidden.
    const after = onScreen.find(({ ref }) => ref === control.ref);
    if (isOn(control) && after && !isOn(after)) {
      await operate(after);
      await refresh(kind);
    }
  }
}
