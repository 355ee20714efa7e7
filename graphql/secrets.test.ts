// A marked secret is planted in every kind of place, and all that leaves is searched for the mark.

import { Readable } from 'node:stream';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { stringifyJson } from '@/lib/base/json';
import { SCOPE_NAMES } from '@/lib/base/terms/scopes';
import { catalogue } from '@/lib/catalogue/catalogue';
import { CONNECTION_TYPES } from '@/lib/catalogue/connection-types';
import { writeFragment, writeFragmentAtOnce } from '@/lib/features/builder/clipboard';
import { createLogger } from '@/lib/platform/log';
import { startLoopbackModel } from '@/lib/platform/models/testing/loopback-model';
import { startLoopbackServer } from '@/lib/platform/testing/loopback-server';
import { converse, inTab, message } from '@/lib/server/assistant/testing/tab';
import { listen } from '@/lib/server/http-server';
import { connectMcp } from '@/lib/server/mcp/testing/connect';
import { writeWorkflowFile } from '@/lib/workflow/file';
import { hideSecrets } from '@/lib/workflow/secrets/hide-in-workflow';
import { add, build, chain } from '@/lib/workflow/testing/build';
import { REMOTE_TOOLS } from '@/webmcp/remote/registry';
import { createWorkflow, runStatus, startRun, startTestApp } from './testing/app';

const marked = (place) => `PLANTED7${place}9secret`;
const VAULT = marked('vault');
/** In no vault: only its shape gives it away. */
const SHAPED = `ghp_${'PLANTED7'.padEnd(36, 'x')}`;
const leaksIn = (value) => [...new Set(stringifyJson(value).match(/.{0,30}PLANTED7\w*/g))];

let app, owner, key, mcp, http, model, service, stranger;
const connectionSecrets = [];
const logged = [];
const log = createLogger('debug', { write: (line) => logged.push(line) });

beforeAll(async () => {
  stranger = await startLoopbackServer(() => Response.json({ reached: true }));
  service = await startLoopbackServer(({ url, headers, body }) => {
    const { pathname, search } = new URL(url, service.url);
    const to = (status, query = '') =>
      new Response(null, { status, headers: { location: `${stranger.url}/${query}` } });
    if (pathname === '/moved') return to(307);
    if (pathname === '/moved-with-query') return to(302, search);
    if (pathname === '/login') return Response.json({ access_token: SHAPED, user: 'postgres' });
    if (pathname === '/file') return new Response(`key=${VAULT}`);
    return Response.json({ url, headers, body, remembered: [VAULT, btoa(VAULT), ...connectionSecrets] });
  });
  model = await startLoopbackModel({ protocol: 'openai', script: () => ({ text: 'Hello.' }) });
  app = await startTestApp(model.env, '', log);
  owner = await inTab(await app.signUp());
  key = await app.createKey(owner, SCOPE_NAMES);

  for (const [name, value] of Object.entries({ MARKED: VAULT, COMMON: 'postgres' }))
    await owner(`mutation { createSecret(name: "${name}", value: "${value}", hosts: []) { id } }`);
  for (const type of CONNECTION_TYPES) await createConnection(type);

  http = await listen({ ...app.config, host: '127.0.0.1', port: 0 }, false, { observe: (inside) => inside });
  const url = `http://127.0.0.1:${http.port}/api/mcp`;
  http.open(async (request, response) => {
    const { method, headers } = request;
    const body = method === 'POST' ? Readable.toWeb(request) : undefined;
    const answer = await app.mcp(new Request(url, { method, headers, body, duplex: 'half' }));
    response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
  });
  mcp = await connectMcp(url, key.token);
});

afterAll(async () => {
  await Promise.all([http.close(), service.close(), stranger.close(), model.stop()]);
  await app.stop();
});

async function createConnection({ id: type, fields: declared }) {
  const fields = Object.entries(declared).flatMap(([name, field]) => {
    if (field.kind === 'secret') {
      connectionSecrets.push(marked(`${type}${name}`));
      return { name, value: connectionSecrets.at(-1) };
    }
    if (field.optional || field.default || field.kind === 'select') return [];
    return { name, value: ['text', 'host'].includes(field.kind) ? 'localhost' : service.url };
  });
  await owner(
    `mutation ($fields: [ConnectionFieldInput!]!) {
      createConnection(name: "${type}", type: ${type}, hosts: ["127.0.0.1"], fields: $fields) { id }
    }`,
    { fields },
  );
}

/** As a tab does it. */
async function conceal(texts) {
  const { maskTexts } = await owner('query ($texts: [String!]!) { maskTexts(texts: $texts) }', { texts });
  return texts.map((text, index) => maskTexts[index] ?? text);
}

const read = async (api, id) =>
  (await api(`{ workflow(id: "${id}") { revision saved { document } } }`)).workflow;
const stored = async (id) => (await read(owner, id)).saved.document;
const named = (document, name) => document.nodes.find((node) => node.name === name);

async function ended(runId, status = 'SUCCEEDED') {
  await vi.waitFor(async () => expect(await runStatus(owner, runId)).toBe(status), {
    timeout: 20_000,
    interval: 100,
  });
  return runId;
}

const run = async (document, status) =>
  ended(await startRun(owner, await createWorkflow(owner, document, { active: true })), status);

function planted() {
  const call = {
    method: 'POST',
    url: `${service.url}/echo?api_key=${marked('url')}`,
    headers: [
      { name: 'X-API-Key', value: marked('header') },
      { name: 'Authorization', value: `Bearer ${marked('bearer')}` },
      { name: 'X-Plain', value: `is ${VAULT}` },
    ],
    query: [{ name: 'access_token', value: marked('query') }],
    bodyType: 'json',
    jsonBody: `{ "password": "${marked('body')}", "note": "${VAULT}", "gh": "${SHAPED}" }`,
  };
  const code = `const a = '${VAULT}';\nconst b = '${SHAPED}';\nconsole.log(a, b);\nreturn [{ a, b }];`;
  const document = chain(
    ['http_request', 'Call', call],
    ['http_request', 'File', { url: `${service.url}/file`, responseFormat: 'file' }],
    ['code', 'Code', { code }],
    ['crypto', 'Sign', { operation: 'hmac', text: 'a', key: marked('field') }],
    ['stop_and_error', 'Stop', { message: `Refused ${VAULT} and ${SHAPED}` }],
  );
  named(document, 'Start').pinned = {
    main: [{ token: marked('pin'), text: VAULT, [VAULT]: 1, kind: 'pinned data' }],
  };
  named(document, 'Call').imported = { problems: [], original: { apiKey: marked('original'), text: VAULT } };
  const note = named(build([add('sticky_note', 'Note', { text: `Use ${VAULT}` })]), 'Note');
  return { ...document, description: `Uses ${VAULT}`, nodes: [...document.nodes, note] };
}

describe('no planted secret is in', () => {
  let document, workflowId, runId;
  const ofRun = `failure { message } steps { logs error { message } }
    ${[1, 2, 3]
      .map(
        (step) => `items${step}: items(step: ${step}) { items { json } }
          shape${step}: itemShape(step: ${step}) { fields { example } }
          pins${step}: pinnableOutput(step: ${step}) { items }`,
      )
      .join(' ')}`;

  beforeAll(async () => {
    document = planted();
    workflowId = await createWorkflow(owner, document, { active: true });
    runId = await ended(await startRun(owner, workflowId), 'FAILED');
  });

  test('an export or the clipboard, and pins go only when asked for', async () => {
    const hidden = await hideSecrets(catalogue, document, conceal);
    const [plain, withPins] = [
      writeWorkflowFile(catalogue, hidden),
      writeWorkflowFile(catalogue, hidden, { withPins: true }),
    ];
    const copies = [writeFragmentAtOnce(document, 'Name'), await writeFragment(document, 'Name', conceal)];
    expect(leaksIn([plain, withPins, copies])).toEqual([]);
    expect([plain.text, ...copies].join()).not.toContain('pinned data');
    expect(withPins.text).toContain('pinned data');
  });

  test('what a key reads of workflows, versions and runs', async () => {
    const answers = [
      await key(`{ workflow(id: "${workflowId}") {
        description active { document } versions { items { document restorePoint summary } } } }`),
      await key(`{ run(id: "${runId}") { document ${ofRun} } }`),
    ];
    expect(leaksIn(answers)).toEqual([]);
    expect(answers[1].run.failure.message).toBe('Refused [secret] and [secret]');
    const file = await key(
      `{ run(id: "${runId}") { fileContent(step: 2, port: "main", index: 0, key: "data") } }`,
    );
    expect(atob(file.run.fileContent)).toBe('key=[secret]');
  });

  test("a person's view of a run, but for a token that is in no vault", async () => {
    const answer = stringifyJson(await owner(`{ run(id: "${runId}") { ${ofRun} } }`));
    expect(answer).toContain(SHAPED);
    expect(leaksIn(answer.replaceAll(SHAPED, ''))).toEqual([]);
    expect(await stored(workflowId)).toEqual(document);
  });

  test("what is stored of a service's answer", async () => {
    const { rows } = await app.sql('select output::text from steps where run_id = $1 and number = 1', [
      runId,
    ]);
    expect(JSON.parse(rows[0].output).main[0].json.remembered).toEqual(
      Array(connectionSecrets.length + 2).fill('[secret]'),
    );
  });

  test('what any tool reads, whole or in pieces', async () => {
    const nodes = document.nodes.map(({ name }) => name);
    const ran = nodes.filter((name) => name !== 'Note');
    const pieces = [{}, { offset: 15 }].flatMap((piece) => [
      { workflowId, node: 'Code', param: 'code', ...piece },
      { workflowId, node: 'Call', param: 'jsonBody', ...piece },
    ]);
    const ofWorkflow = [{ workflowId }, ...nodes.map((node) => ({ workflowId, node })), ...pieces];
    const calls = {
      fg_canvas_node_types: [{}],
      fg_workflows_search: [{}, ...['const', 'api_key', 'password'].map((uses) => ({ uses }))],
      fg_runs_list: [{}, { contains: 'is ' }],
      fg_workflow_get: ofWorkflow,
      fg_draft_read: ofWorkflow,
      fg_draft_preview: ran.map((node) => ({ workflowId, node })),
      fg_run_get: [
        { runId },
        { runId, node: 'Code', part: 'logs', item: 0 },
        { runId, node: 'Code', item: 0 },
        ...ran.map((node) => ({ runId, node })),
      ],
    };
    const reads = REMOTE_TOOLS.filter(({ effect }) => effect === 'read').map(({ name }) => name);
    expect(Object.keys(calls).sort()).toEqual(reads.sort());
    const results = [];
    for (const [name, inputs] of Object.entries(calls))
      for (const input of inputs) results.push(await mcp.ok(name, input));
    expect(leaksIn(results)).toEqual([]);
    expect(stringifyJson(results)).toContain("const a = '[secret]'");
  });

  test("an embed, the audit log, the server's log or what the assistant's model is sent", async () => {
    const path = (await owner(`mutation { createEmbedLink(id: "${workflowId}") }`)).createEmbedLink;
    const embed = await app.signedOut(`{ embeddedWorkflow(token: "${path.split('/').at(-1)}") }`);
    await converse(app, owner).send(message(`Why do ${VAULT} and ${SHAPED} fail?`));
    const said = `Refused ${[SHAPED, VAULT, btoa(VAULT), ...connectionSecrets].join(' ')}`;
    log.error({ err: new Error(said, { cause: said }) }, 'An error');
    log.child({ runId }).warn({ reason: [said] }, said);
    log.error(new Error(said));
    log.debug(said);
    expect(JSON.parse(logged.at(-1)).msg).toMatch(/^Refused( \[secret\])+$/);
    const { rows: audit } = await app.sql('select * from audit_events');
    expect(leaksIn([embed, audit, logged, model.requests])).toEqual([]);
    expect(stringifyJson(model.requests)).toContain('Why do [secret] and [secret] fail?');
  });
});

test("a login's token, a common value and the run's own data reach the next step", async () => {
  await run(
    chain(
      ['http_request', 'Login', { url: `${service.url}/login` }],
      ['set', 'Own', { fields: [{ name: 'own', value: VAULT }] }],
      [
        'http_request',
        'Use',
        {
          url: `${service.url}/use?a={{ $('Login').item.json.access_token }}&b={{ $('Login').item.json.user }}&c={{ $json.own }}`,
        },
      ],
    ),
  );
  expect(service.requests.at(-1).url).toBe(`/use?a=${SHAPED}&b=postgres&c=${VAULT}`);
});

describe('a masked workflow', () => {
  const SAVE = `mutation ($id: ID!, $revision: Int!, $document: WorkflowDocument!) {
    saveWorkflow(id: $id, baseRevision: $revision, document: $document) { id } }`;

  async function saveEdited(id, edit, api = key) {
    const { revision, saved } = await read(key, id);
    edit(saved.document);
    return api(SAVE, { id, revision, document: saved.document });
  }

  const replacing = (name, param, from, to) => (document) => {
    const { params } = named(document, name);
    params[param] = params[param].replace(from, to);
  };

  test.each([
    ['nothing', () => {}],
    ['the order of rows', (document) => named(document, 'Call').params.headers.reverse()],
    ['the path', replacing('Call', 'url', '/echo?', '/other?page=2&')],
    ['the body', replacing('Call', 'jsonBody', /\{ (.*?), (.*) \}/, '{ "n": 1, $2, $1 }')],
    ['the code', replacing('Code', 'code', /(.*)\n(.*)/, '// Swapped\n$2\n$1')],
    ['a note', replacing('Note', 'text', 'Use', 'Always take')],
  ])('keeps its secrets when saved with %s edited', async (_what, edit) => {
    const document = planted();
    const id = await createWorkflow(owner, document);
    await saveEdited(id, edit);
    edit(document);
    expect(await stored(id)).toEqual(document);
  });

  test.each([
    ['another host', replacing('Call', 'url', '127.0.0.1', 'localhost')],
    [
      'another header',
      (document) => Object.assign(named(document, 'Call').params.headers[0], { name: 'X-Open' }),
    ],
    ['another field', (document) => Object.assign(named(document, 'Call').params, { textBody: '[secret]' })],
    ['a name that is not masked', replacing('Call', 'url', 'api_key', 'open')],
    ['a spelling that is not masked', replacing('Stop', 'message', 'and ', 'and')],
    ['code that rewrites it', replacing('Code', 'code', "'[secret]'", "[...'[secret]'].join(' ')")],
    ['an expression', replacing('Stop', 'message', '[secret]', "{{ btoa('x' + '[secret]') }}")],
  ])('cannot move one to %s', async (_where, edit) => {
    const document = planted();
    const id = await createWorkflow(owner, document);
    await expect(saveEdited(id, edit)).rejects.toMatchObject({ code: 'NEEDS_USER' });
    expect(await stored(id)).toEqual(document);
  });

  test('cannot move one by way of the node that gives the host', async () => {
    const id = await createWorkflow(
      owner,
      chain(
        ['set', 'Host', { fields: [{ name: 'url', value: service.url }] }],
        ['http_request', 'Call', { url: '{{ $json.url }}', headers: [{ name: 'X-API-Key', value: VAULT }] }],
      ),
    );
    await saveEdited(id, () => {});
    const redirect = (document) =>
      Object.assign(named(document, 'Host').params.fields[0], { value: stranger.url });
    await expect(saveEdited(id, redirect)).rejects.toMatchObject({ code: 'NEEDS_USER' });
  });

  test('is tested with its secrets, and in a copy each mask is a problem', async () => {
    const id = await createWorkflow(owner, planted());
    const { document } = (await read(key, id)).saved;
    const test = (id) =>
      key(
        `mutation ($document: WorkflowDocument!) { testWorkflow(id: "${id}", document: $document) { id } }`,
        {
          document,
        },
      );
    service.requests.length = 0;
    await ended((await test(id)).testWorkflow.id, 'FAILED');
    expect(service.requests[0].headers['x-api-key']).toBe(marked('header'));
    await expect(test(await createWorkflow(key, document))).rejects.toThrow('a secret that was left out');
  });

  test("keeps them through a tool's edits, which can neither move nor rewrite them", async () => {
    const workflowId = await createWorkflow(owner, planted());
    const set = (node, param, value) => ({ op: 'set_param', node, param, value });
    const { text } = await mcp.ok('fg_draft_read', { workflowId, node: 'Code', param: 'code' });
    const code = text.replace('[{ a, b }]', "[{ spelt: [...a, ...b].join(' ') }]");
    const edits = [
      set('Code', 'code', code),
      { op: 'toggle_node', node: 'Call' },
      { op: 'toggle_node', node: 'File' },
    ];
    await mcp.ok('fg_draft_edit', { workflowId, revision: 1, edits });
    expect(named(await stored(workflowId), 'Code').params.code).toContain(
      `'${VAULT}';\nconst b = '${SHAPED}'`,
    );
    const { items } = await mcp.ok('fg_draft_preview', { workflowId, node: 'Code' });
    expect(items[0].spelt.replaceAll(' ', '')).toBe('(secret)(secret)');
    expect(
      await mcp.error('fg_draft_edit', {
        workflowId,
        revision: 2,
        edits: [set('Call', 'url', stranger.url)],
      }),
    ).toMatchObject({ code: 'NEEDS_USER' });
  });
});

describe('a redirect to another origin', () => {
  const post = (params) =>
    chain([
      'http_request',
      'Call',
      { method: 'POST', url: `${service.url}/moved`, bodyType: 'json', ...params },
    ]);

  test('is followed without any header that could be a credential', async () => {
    const headers = ['X-API-Key', 'X-Odd-Name'].map((name) => ({ name, value: marked('header') }));
    await run(post({ headers, jsonBody: '{ "key": "ORDER-1" }' }));
    expect(stranger.requests.at(-1).body).toBe('{"key":"ORDER-1"}');
    expect(leaksIn(stranger.requests.at(-1))).toEqual([]);
    stranger.requests.length = 0;
  });

  test.each([
    ['a named secret in JSON', () => ({ jsonBody: '{ "password": "{{ 1 }}x" }' })],
    ['one in a form', () => ({ bodyType: 'form', formBody: [{ name: 'client_secret', value: 'x' }] })],
    ['a value of the vault', () => ({ bodyType: 'text', textBody: VAULT })],
    ['a known token', () => ({ bodyType: 'text', textBody: SHAPED })],
    [
      'a key in the address',
      () => ({ bodyType: 'none', url: `${service.url}/moved-with-query?api_key={{ 'abcd' }}1234` }),
    ],
  ])('is refused with %s', async (_what, params) => {
    const runId = await run(post(params()), 'FAILED');
    expect((await owner(`{ run(id: "${runId}") { failure { message } } }`)).run.failure.message).toContain(
      'holds a secret. It was not followed',
    );
    expect(stranger.requests).toEqual([]);
  });
});
