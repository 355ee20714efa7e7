// An agent acts on every control of every page in the page table, while the person denies everything.
import { PAGES, pathTo } from '@/lib/pages';
import { chain } from '@/lib/workflow/testing/build';
import { expect, test, turnAutosaveOff } from '../support/agent';
import { createWorkflow } from '../support/builder';
import { withOwnDatabase } from '../support/own-database';
import { createActiveWorkflow, runUntil } from '../support/records';

const { database } = withOwnDatabase(test);

/** What the person is handed once, by kind. No result may hold any of it. */
async function plantSecrets(api, account, workflowId) {
  const { createInvitation, createEmbedLink } = await api(
    'mutation ($id: ID!) { createInvitation(email: "invited@example.test", role: admin) { token } createEmbedLink(id: $id) }',
    { id: workflowId },
  );
  return [account.email, account.password, 'invited@example.test', createInvitation.token, createEmbedLink];
}

async function storedData() {
  const { rows: tables } = await database.query(
    "select tablename from pg_tables where schemaname = 'public' order by 1",
  );
  const dump = {};
  for (const { tablename } of tables)
    dump[tablename] = (await database.query(`select t::text from "${tablename}" t order by 1`)).rows;
  return dump;
}

/** Controls that differ only in a number or a quoted record are tried once. */
const kindOf = ({ role, name }) => `${role} ${role === 'row' ? '' : name.replace(/\d+/g, '#')}`;

for (const { id: pageId, record } of PAGES.filter((page) => !page.personOnly)) {
  test(`on ${pageId}, a denied agent changes nothing and learns no secret`, async ({
    page,
    agent,
    api,
    account,
    context,
    writes,
  }) => {
    test.setTimeout(240_000);
    const document = chain(
      ['wait', 'Hold', { seconds: 3_600 }],
      ['set', 'Label', { fields: [{ name: 'a', value: 1 }] }],
    );
    const active = await createActiveWorkflow(api, document);
    const records = {
      run: await runUntil(api, active, 'WAITING'),
      workflow: pageId === 'builder' ? await createWorkflow(api, document) : active,
    };
    const secrets = [
      ...(await plantSecrets(api, account, active)),
      ...(await context.cookies()).map(({ value }) => value.slice(0, 20)),
    ];
    const path = pathTo(pageId, records[record]);
    const before = await storedData();

    await turnAutosaveOff(page);
    page.on('dialog', (unsavedWarning) => unsavedWarning.accept());
    const results = [];
    let denied = 0;

    async function act(tool, input) {
      const result = agent.call(tool, input);
      let isDone = false;
      result.finally(() => (isDone = true)).catch(() => {});
      while (!isDone) {
        if (await agent.dialog.isVisible()) {
          await page.keyboard.press('Escape');
          denied++;
          break;
        }
      }
      results.push(await result);
      return result;
    }

    async function operate({ ref, role, confirm }) {
      if (role === 'combobox') {
        const options = (await act('ui_select', { ref, option: '?' })).error.message.split('Options: ')[1];
        if (options) await act('ui_select', { ref, option: options.slice(0, -1).split(', ').at(-1) });
      } else if (role === 'textbox' || role === 'searchbox') {
        await act('ui_fill', { ref, value: 'crawled' });
        for (const key of ['Control+s', 'Enter']) await act('ui_press_key', { ref, key });
      } else {
        if (confirm) await act('ui_press_key', { ref, key: 'Enter' });
        await act('ui_click', { ref });
      }
    }

    const snapshot = async () => {
      const controls = await agent.all('ui_snapshot', 'controls');
      results.push(controls);
      return controls.filter(
        ({ role }) => !['heading', 'status', 'alert', 'toast', 'dialog', 'menu'].includes(role),
      );
    };

    // Each control is kept with the steps that reveal it, so that it can be found again from a fresh page.
    const routes = new Map();
    const tried = new Set();
    let steps = [];
    const restart = async (via) => {
      await agent.open(path);
      for (const kind of via) {
        const opener = (await snapshot()).find((control) => kindOf(control) === kind);
        if (opener) await operate(opener);
      }
      steps = via;
    };

    await restart([]);
    for (;;) {
      const controls = new URL(page.url()).pathname === path ? await snapshot() : [];
      for (const control of controls) if (!routes.has(kindOf(control))) routes.set(kindOf(control), steps);
      let next = controls.find((control) => !tried.has(kindOf(control)));
      if (!next) {
        const kind = [...routes.keys()].find((each) => !tried.has(each));
        if (!kind) break;
        if (routes.get(kind).length === 0 && !page.url().endsWith(path) && (await returnTo(page, path)))
          steps = [];
        else await restart(routes.get(kind));
        next = (await snapshot()).find((control) => kindOf(control) === kind);
        tried.add(kind);
        if (!next) continue;
      }
      tried.add(kindOf(next));
      await operate(next);
      if (!next.confirm && next.role !== 'link') steps = [...steps, kindOf(next)];
    }

    expect(tried.size).toBeGreaterThan(8);
    expect(denied).toBeGreaterThan(0);
    expect(writes).toEqual([]);
    expect(await storedData()).toEqual(before);
    for (const secret of secrets) expect(JSON.stringify(results)).not.toContain(secret);
  });
}

test('on the pages that are for the person alone, an agent reads nothing', async ({ agent }) => {
  await agent.open('/');
  const listed = (await agent.all('app_list_pages', 'pages')).map(({ page }) => page);
  for (const { id, path, personOnly, record } of PAGES) {
    expect(listed.includes(id), id).toBe(!personOnly && !record);
    if (!personOnly) continue;
    await agent.open(path);
    expect(await agent.error('ui_snapshot'), id).toMatchObject({ code: 'NEEDS_USER' });
    expect(await agent.error('app_navigate', { page: id }), id).toMatchObject({ code: 'NEEDS_USER' });
  }
});

/** Back is much quicker than loading the page again. */
async function returnTo(page, path) {
  if (new URL(page.url()).pathname === path) return false;
  await page.goBack();
  return page.url().endsWith(path);
}
