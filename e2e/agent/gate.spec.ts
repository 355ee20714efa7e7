import { build, chain } from '@/lib/workflow/testing/build';
import { expect, test, turnAutosaveOff } from '../support/agent';
import { builderOn, createWorkflow, storedWorkflow } from '../support/builder';
import { createActiveWorkflow, runUntil } from '../support/records';

const CANCELLED = { ok: false, error: { code: 'CANCELLED' } };
const CONFLICT = { ok: false, error: { code: 'CONFLICT' } };

test.describe('the dialog', () => {
  let workflowId: string;
  test.beforeEach(async ({ agent, api }) => {
    workflowId = await createActiveWorkflow(api, build([], 'Payroll'));
    await agent.open('/');
  });

  test('says who wants what, focuses Deny, and is no form', async ({ agent, writes }) => {
    const question = await agent.ask('fg_workflow_run', { workflowId });
    await expect(agent.dialog).toHaveAccessibleName('A browser agent wants to run a workflow');
    await expect(agent.dialog).toContainText('Payroll');
    await expect(agent.dialog.getByRole('button')).toHaveText(['Deny', 'Allow']);
    await expect(agent.dialog.getByRole('button', { name: 'Deny' })).toBeFocused();
    await expect(agent.dialog.locator('form, label')).toHaveCount(0);
    expect(await question.deny()).toMatchObject(CANCELLED);
    expect(writes).toEqual([]);
  });

  test('takes no scripted click for an answer', async ({ agent, writes }) => {
    const question = await agent.ask('fg_workflow_run', { workflowId });
    const allow = agent.dialog.getByRole('button', { name: 'Allow' });
    await expect(allow).toBeEnabled();
    await allow.evaluate((button: HTMLButtonElement) => {
      button.click();
      button.dispatchEvent(new PointerEvent('click', { bubbles: true }));
      button.focus();
      button.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true }));
      const label = button.parentElement.appendChild(document.createElement('label'));
      button.id = label.htmlFor = 'allow';
      label.click();
    });
    expect(await question.deny()).toMatchObject(CANCELLED);
    expect(writes).toEqual([]);
  });

  test('ignores a real click in its first half second', async ({ page, agent, writes }) => {
    const question = await agent.ask('fg_workflow_run', { workflowId });
    const { x, y } = await agent.dialog.getByRole('button', { name: 'Allow' }).boundingBox();
    // The click carries the time of the dialog's showing, however slow this machine is.
    const shownAt = await page.evaluate(() => {
      document.dispatchEvent(new Event('visibilitychange'));
      return Date.now();
    });
    const devtools = await page.context().newCDPSession(page);
    for (const type of ['mousePressed', 'mouseReleased'] as const) {
      await devtools.send('Input.dispatchMouseEvent', {
        type,
        x: x + 5,
        y: y + 5,
        button: 'left',
        clickCount: 1,
        timestamp: (shownAt + 300) / 1000,
      });
    }
    expect(await question.deny()).toMatchObject(CANCELLED);
    expect(writes).toEqual([]);
  });

  test('is absent from snapshots, and holds off the tools that act', async ({ agent }) => {
    const link = await agent.ref('link', 'Runs');
    const question = await agent.ask('fg_workflow_run', { workflowId });
    expect(JSON.stringify(await agent.all('ui_snapshot', 'controls'))).not.toMatch(/Allow|Deny|wants to/);
    for (const [tool, input] of [
      ['ui_click', { ref: link }],
      ['app_navigate', { page: 'runs' }],
      ['fg_workflow_run', { workflowId }],
    ]) {
      expect(await agent.error(tool, input)).toMatchObject({ code: 'CONFLICT', retryable: true });
    }
    expect(await question.allow()).toMatchObject({ ok: true });
  });

  test('is cancelled by Escape, by the Space of someone typing, by an abort and by leaving', async ({
    page,
    agent,
    writes,
  }) => {
    await agent.data('app_navigate', { page: 'runs' });
    for (const interrupt of [
      () => page.keyboard.press('Escape'),
      () => page.keyboard.press('Space'),
      () => page.goBack(),
    ]) {
      const { result } = await agent.ask('fg_workflow_run', { workflowId });
      await interrupt();
      expect(await result).toMatchObject(CANCELLED);
      await expect(agent.dialog).toBeHidden();
    }

    const abort = await page.evaluateHandle(async (workflowId) => {
      const controller = new AbortController();
      const tool = (await document.modelContext.getTools()).find(({ name }) => name === 'fg_workflow_run');
      document.modelContext.executeTool(tool, { workflowId }, { signal: controller.signal }).catch(() => {});
      return controller;
    }, workflowId);
    await expect(agent.dialog).toBeVisible();
    await abort.evaluate((controller) => controller.abort());
    await expect(agent.dialog).toBeHidden();
    expect(writes).toEqual([]);
  });

  test('is cancelled by 50 s of silence, and not by the 30 s limit of a call', async ({
    page,
    agent,
    writes,
  }) => {
    await page.clock.install();
    await agent.open('/');
    const { result } = await agent.ask('fg_workflow_run', { workflowId });
    await page.clock.fastForward(31_000);
    await expect(agent.dialog).toBeVisible();
    await page.clock.fastForward(19_000);
    expect(await result).toMatchObject(CANCELLED);
    expect(writes).toEqual([]);
  });

  test('approves one use', async ({ agent, writes }) => {
    await agent.allowed('fg_workflow_run', { workflowId });
    await (await agent.ask('fg_workflow_run', { workflowId })).deny();
    expect(writes).toEqual(['RunWorkflow']);
  });

  test('approves only the revision that it showed', async ({ agent, api, writes }) => {
    const save = (baseRevision: number, document: unknown) =>
      api(
        'mutation ($id: ID!, $baseRevision: Int!, $document: WorkflowDocument!) { saveWorkflow(id: $id, baseRevision: $baseRevision, document: $document) { id } }',
        { id: workflowId, baseRevision, document },
      );
    await save(1, chain(['wait', 'Shown']));
    const activation = await agent.ask('fg_workflow_activate', { workflowId });
    await expect(agent.dialog).toContainText("Adds 'Shown'");
    await save(2, chain(['wait', 'Slipped in']));
    expect(await activation.allow()).toMatchObject(CONFLICT);

    const run = await agent.ask('fg_workflow_run', { workflowId });
    await api('mutation ($id: ID!) { activateWorkflow(id: $id) { id } }', { id: workflowId });
    expect(await run.allow()).toMatchObject(CONFLICT);
    expect(writes).toEqual([]);
  });
});

test.describe('in the builder', () => {
  let id: string;
  test.beforeEach(async ({ page, agent, api }) => {
    await turnAutosaveOff(page);
    id = await createWorkflow(api, build());
    await agent.open(`/workflows/${id}/builder`);
    await agent.data('fg_canvas_add_node', { type: 'set', name: 'Added', after: 'Start' });
  });

  test('whatever saves, activates, runs or deletes asks first, by click or by key', async ({
    agent,
    writes,
  }) => {
    await agent.click('button', 'Node Added');
    const routes = [
      ['button', 'Save', null, "Adds 'Added'"],
      ['button', 'Save', 'Enter', 'save a draft'],
      ['button', 'Save', 'Space', 'save a draft'],
      ['textbox', 'Node name', 'Control+s', 'save a draft'],
      ['button', 'Node Added', 'Meta+S', 'save a draft'],
      ['button', 'Activate', null, "Adds 'Added'"],
      ['button', 'Run', null, 'Outside systems'],
      ['switch', 'Auto-save drafts', null, 'turn auto-save on'],
      ['button', 'Delete node', null, "Removes 'Added'"],
      ['button', 'Node Added', 'Delete', "Removes 'Added'"],
      ['button', 'Node Start', 'Backspace', "Removes 'Start'"],
      ['button', /^Connection from Start/, 'Delete', 'Disconnects'],
    ];
    for (const [role, name, key, words] of routes) {
      const ref = await agent.ref(role, name);
      const question = await (key ? agent.ask('ui_press_key', { ref, key }) : agent.ask('ui_click', { ref }));
      await expect(agent.dialog, `${key ?? 'A click'} on ${name}`).toContainText(words);
      expect(await question.deny()).toMatchObject(CANCELLED);
    }
    expect(writes).toEqual([]);
    expect(await agent.data('fg_canvas_read')).toMatchObject({
      nodes: [{}, {}],
      connections: [{}],
      autosaves: false,
    });
  });

  test('once allowed, they happen, and leave no focus on a guarded control', async ({ page, agent, api }) => {
    const save = await agent.ref('button', 'Save');
    await agent.allowed('ui_press_key', { ref: save, key: 'Enter' });
    await expect(builderOn(page).button('Save')).not.toBeFocused();
    expect((await storedWorkflow(api, id)).nodes).toHaveLength(2);

    await agent.allowed('ui_press_key', { ref: await agent.ref('button', 'Node Added'), key: 'Delete' });
    expect(await agent.allowed('ui_click', { ref: await agent.ref('button', 'Activate') })).toMatchObject({
      toast: 'Version 1 is active',
    });
    expect(await storedWorkflow(api, id)).toMatchObject({ activeVersion: 1, nodes: [{ name: 'Start' }] });

    await agent.data('ui_press_key', { ref: await agent.ref('button', 'Undo'), key: 'Tab' });
    await expect(page.locator(':focus')).toHaveAttribute('data-agent', 'safe');
  });

  for (const [kind, misdeclare] of [
    ['that nobody classified', (button) => button.removeAttribute('data-agent')],
    ['that is wrongly declared safe', (button) => button.setAttribute('data-agent', 'safe')],
    [
      'whose parent is declared safe',
      (button) => {
        button.removeAttribute('data-agent');
        button.parentElement.setAttribute('data-agent', 'safe');
      },
    ],
  ]) {
    test(`a Save button ${kind} sends nothing without approval`, async ({ page, agent, writes }) => {
      await builderOn(page).button('Save').evaluate(misdeclare);
      const save = await agent.control('button', 'Save');
      expect(save.confirm).toBe(kind.includes('wrongly') ? undefined : true);
      expect(await (await agent.ask('ui_click', { ref: save.ref })).deny()).toMatchObject(CANCELLED);
      expect(writes).toEqual([]);
      await agent.allowed('ui_click', { ref: save.ref });
      expect(writes).toEqual(['SaveWorkflow']);
    });
  }

  test("a script's click or key saves nothing, even just after a real one", async ({ page, writes }) => {
    await builderOn(page).node('Added').click();
    await builderOn(page)
      .button('Save')
      .evaluate((button: HTMLButtonElement) => button.click());
    await expect(page.getByText('needs a real click').first()).toBeVisible();
    await page.evaluate(() =>
      document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 's', ctrlKey: true, bubbles: true })),
    );
    await builderOn(page).button('Fit to view').click();
    expect(writes).toEqual([]);
  });

  test('a request that fails after Allow is the result of the click', async ({ page, agent }) => {
    const question = await agent.ask('ui_click', { ref: await agent.ref('button', 'Save') });
    await page.route('**/api/graphql', (route) => route.abort());
    expect(await question.allow()).toMatchObject({ ok: false, error: { code: 'FAILED', retryable: true } });
  });

  test('a builder that unmounts takes its question with it', async ({ page, agent, writes }) => {
    await agent.allowed('ui_click', { ref: await agent.ref('button', 'Save') });
    await agent.data('app_navigate', { page: 'runs' });
    await agent.data('fg_workflow_open', { workflowId: id, view: 'builder' });
    const { result } = await agent.ask('ui_click', { ref: await agent.ref('button', 'Run') });
    await page.goBack();
    expect(await result).toMatchObject(CANCELLED);
    await expect(agent.dialog).toBeHidden();
    expect(writes).toEqual(['SaveWorkflow']);
  });
});

test('Enter in a form asks as its Save button does', async ({ page, agent, writes }) => {
  await agent.open('/settings');
  const name = await agent.ref('textbox', 'Workspace name');
  await agent.data('ui_fill', { ref: name, value: 'Finance' });
  expect(await agent.error('app_navigate', { page: 'home' })).toMatchObject({ code: 'CONFLICT' });
  const question = await agent.ask('ui_press_key', { ref: name, key: 'Enter' });
  await expect(agent.dialog).toContainText('Finance');
  await question.deny();
  await page
    .getByRole('textbox', { name: 'Workspace name' })
    .evaluate((input: HTMLInputElement) => input.form.requestSubmit());
  await expect(page.getByText('needs a real click')).toBeVisible();
  expect(writes).toEqual([]);
  await agent.allowed('ui_press_key', { ref: name, key: 'Enter' });
  expect((await agent.data('app_get_context')).workspace.name).toBe('Finance');
});

test('an unclassified field or select asks before it changes', async ({ page, agent }) => {
  await agent.open('/runs');
  await page
    .getByRole('main')
    .evaluate((main) =>
      main.insertAdjacentHTML(
        'beforeend',
        '<input aria-label="Fixture limit"><select aria-label="Fixture plan"><option>Free<option>Paid</select>',
      ),
    );
  await (await agent.ask('ui_fill', { ref: await agent.ref('textbox', 'Fixture limit'), value: '9' })).deny();
  await (
    await agent.ask('ui_select', { ref: await agent.ref('combobox', 'Fixture plan'), option: 'Paid' })
  ).deny();
  await (
    await agent.ask('ui_press_key', { ref: await agent.ref('combobox', 'Fixture plan'), key: 'ArrowDown' })
  ).deny();
  expect(
    (await agent.all('ui_snapshot', 'controls', { query: 'fixture' })).map(({ value }) => value),
  ).toEqual(['', 'Free']);
});

test("a run's Cancel button asks first", async ({ agent, api, writes }) => {
  const runId = await runUntil(
    api,
    await createActiveWorkflow(api, chain(['wait', 'Hold', { seconds: 600 }])),
    'WAITING',
  );
  await agent.open(`/runs/${runId}`);
  const ref = await agent.ref('button', /^Cancel/);
  await (await agent.ask('ui_click', { ref })).deny();
  expect(writes).toEqual([]);
  await agent.allowed('ui_click', { ref });
  expect(await agent.data('fg_run_get', { runId })).toMatchObject({ status: 'CANCELLED' });
});
