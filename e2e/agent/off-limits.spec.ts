import { build } from '@/lib/workflow/testing/build';
import { expect, test } from '../support/agent';
import { createWorkflow } from '../support/builder';

const everything = async (agent) => JSON.stringify(await agent.all('ui_snapshot', 'controls'));
const plant = (page, html) =>
  page.getByRole('main').evaluate((main, markup) => main.insertAdjacentHTML('beforeend', markup), html);

test('secret fields and excluded areas are not listed, not even within the name of something else', async ({
  page,
  agent,
}) => {
  await agent.open('/runs');
  await plant(
    page,
    `<input type="password" aria-label="hush password" value="hush">
     <input autocomplete="new-password" aria-label="hush shown password" value="hush">
     <input autocomplete="billing cc-number" aria-label="hush card" value="hush">
     <input autocomplete="one-time-code" aria-label="hush code" value="hush">
     <input type="file" aria-label="hush file">
     <div data-webmcp="exclude"><h2>hush</h2><button data-agent="safe">hush</button><p id="told" role="alert">hush</p></div>
     <a href="/vault">hush vault</a>
     <button>Fixture copy <code data-webmcp="exclude">hush</code></button>
     <button aria-labelledby="told">Fixture labelled</button>
     <p role="status">Fixture key: <span data-webmcp="exclude">hush</span></p>
     <label><input type="checkbox"> Fixture use <input type="password" value="hush"></label>
     <table><tr><td>Fixture row</td><td data-webmcp="exclude">hush</td></tr></table>`,
  );
  expect(await everything(agent)).not.toContain('hush');
  expect(await agent.all('ui_snapshot', 'controls', { query: 'hush' })).toEqual([]);
  expect((await agent.all('ui_snapshot', 'controls', { query: 'fixture' })).map(({ name }) => name)).toEqual(
    expect.arrayContaining(['Fixture copy', 'Fixture key:', 'Fixture use', 'Fixture row']),
  );
});

test('a control that becomes secret is no longer filled', async ({ page, agent }) => {
  await agent.open('/runs');
  await plant(page, '<input id="token" data-agent="safe" aria-label="Fixture token">');
  const ref = await agent.ref('textbox', 'Fixture token');
  await page.locator('#token').evaluate((input: HTMLInputElement) => input.setAttribute('type', 'password'));
  expect(await agent.error('ui_fill', { ref, value: 'x' })).toMatchObject({ code: 'NEEDS_USER' });
  expect(await agent.error('ui_press_key', { ref, key: 'x' })).toMatchObject({ code: 'NEEDS_USER' });
  await expect(page.locator('#token')).toHaveValue('');
});

test('a file picker, a sign-in to a service and a link out of the app need the person', async ({
  page,
  agent,
}) => {
  await agent.open('/runs');
  await plant(
    page,
    `<button data-agent="needs-user">Fixture choose a file</button>
     <button data-agent="needs-user">Fixture sign in to the service</button>
     <a data-agent="safe" href="https://example.test/">Fixture elsewhere</a>`,
  );
  const controls = await agent.all('ui_snapshot', 'controls', { query: 'fixture' });
  expect(controls).toHaveLength(3);
  for (const { ref } of controls) {
    expect(await agent.error('ui_click', { ref })).toMatchObject({ code: 'NEEDS_USER' });
    expect(await agent.error('ui_press_key', { ref, key: 'Enter' })).toMatchObject({ code: 'NEEDS_USER' });
  }
});

test('a route that is not in the page table is closed, though the person opened it', async ({
  page,
  agent,
}) => {
  await agent.open('/runs');
  const ref = await agent.ref('link', 'Home');
  await page.evaluate(() => history.pushState(null, '', '/unlisted'));
  expect(await agent.error('ui_snapshot')).toMatchObject({ code: 'NEEDS_USER' });
  expect(await agent.error('ui_click', { ref })).toMatchObject({ code: 'NEEDS_USER' });
  expect(await agent.data('app_get_context')).toMatchObject({ page: null, heading: null, record: null });
  expect(await agent.data('app_navigate', { page: 'home' })).toMatchObject({ path: '/' });
});

test('an embed link on screen stays out of reach', async ({ page, agent, api }) => {
  await agent.open(`/workflows/${await createWorkflow(api, build())}`);
  await page.getByRole('button', { name: /Create.*link/ }).click();
  await expect(page.getByRole('button', { name: /Copy/ })).toBeVisible();
  expect(await everything(agent)).not.toMatch(/embed|Copy/i);
});
