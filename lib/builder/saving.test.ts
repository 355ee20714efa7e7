import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { AppError } from '@/lib/errors';
import { AUTOSAVE_DELAY_MS, AUTOSAVE_RETRY_MS, scheduleAutosaves } from './autosave';
import { autosaves, saveStateOf } from './state';
import { AGENT, memoryBackend, openBuilder, person, rename } from './testing/harness';

const offline = async () => {
  throw new AppError('FAILED', 'Flowgrid cannot be reached.');
};
const online = async () => {};
const pause = (ms = AUTOSAVE_DELAY_MS) => vi.advanceTimersByTimeAsync(ms);

function openWithAutosave(server?, on = true) {
  const builder = openBuilder(server, on);
  scheduleAutosaves(builder.store, builder.autosave);
  return builder;
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

describe('auto-save', () => {
  test('waits for a pause, and names the agent if it had a hand in the edits', async () => {
    const builder = openWithAutosave();
    builder.edit(rename('A'), AGENT);
    await pause(AUTOSAVE_DELAY_MS - 1);
    builder.edit(rename('B'), 'PERSON');
    await pause();
    builder.edit(rename('C'), 'PERSON');
    await pause();
    expect(builder.server.writes.map(({ document, channel }) => [document.name, channel])).toEqual([
      ['B', AGENT],
      ['C', 'PERSON'],
    ]);
  });

  test.each([
    ['a new workflow', () => openWithAutosave(memoryBackend(null))],
    ['a draft with the switch off', () => openWithAutosave(memoryBackend(), false)],
    [
      'an active version',
      () => {
        const server = memoryBackend();
        server.activate();
        return openWithAutosave(server);
      },
    ],
  ])('leaves %s for Save', async (_, open) => {
    const builder = open();
    builder.edit(rename('A'), 'PERSON');
    await pause(AUTOSAVE_RETRY_MS);
    expect(saveStateOf(builder.state())).toBe('unsaved');
    await builder.save(person);
    expect(builder.server.stored).toMatchObject({ isDraft: true, document: { name: 'A' } });
    expect(saveStateOf(builder.state())).toBe('saved');
  });

  test('keeps the edits and their channel through a failure, and tries again', async () => {
    const builder = openWithAutosave();
    builder.server.onRequest = offline;
    builder.edit(rename('A'), AGENT);
    await pause();
    expect(saveStateOf(builder.state())).toBe('failed');
    builder.server.onRequest = online;
    await pause(AUTOSAVE_RETRY_MS);
    expect(builder.server.writes).toMatchObject([{ document: { name: 'A' }, channel: AGENT }]);
    expect(saveStateOf(builder.state())).toBe('saved');
  });

  test('does not take its own save, whose answer was lost, for a conflict', async () => {
    const builder = openWithAutosave();
    builder.server.onResponse = offline;
    builder.edit(rename('A'), 'PERSON');
    await pause();
    builder.server.onResponse = online;
    builder.edit(rename('B'), 'PERSON');
    await pause(AUTOSAVE_RETRY_MS + AUTOSAVE_DELAY_MS);
    expect(builder.server.stored.document.name).toBe('B');
  });

  test('stops when the draft was activated elsewhere, and keeps the edits for Save', async () => {
    const builder = openWithAutosave();
    builder.server.activate();
    builder.edit(rename('A'), 'PERSON');
    await pause();
    expect(autosaves(builder.state())).toBe(false);
    expect(saveStateOf(builder.state())).toBe('unsaved');
    expect(await builder.save(person)).toMatchObject({ version: 2, activeVersion: 1 });
  });
});

describe('Save', () => {
  test('makes no new draft of an unchanged version', async () => {
    const builder = openBuilder();
    builder.follow(builder.server.activate());
    expect(await builder.save(person)).toMatchObject({ version: 1, isDraft: false });
  });

  test('pressed twice, creates one workflow', async () => {
    const builder = openBuilder(memoryBackend(null));
    await Promise.all([builder.save(person), builder.save(person)]);
    expect(builder.server.writes).toHaveLength(1);
  });

  test('leaves edits made meanwhile unsaved, and knows its own echo', async () => {
    const builder = openBuilder();
    builder.server.onResponse = async () => {
      builder.edit(rename('B'), 'PERSON');
      builder.follow(await builder.server.load());
    };
    builder.edit(rename('A'), 'PERSON');
    await builder.save(person);
    expect(builder.server.stored.document.name).toBe('A');
    expect(builder.state().document.name).toBe('B');
    expect(saveStateOf(builder.state())).toBe('unsaved');
  });
});

describe('two tabs', () => {
  async function inConflict() {
    const server = memoryBackend();
    const [first, second] = [openWithAutosave(server), openWithAutosave(server)];
    first.edit(rename('First'), 'PERSON');
    await pause();
    second.edit(rename('Second'), 'PERSON');
    await pause(AUTOSAVE_RETRY_MS * 2);
    return second;
  }

  test('the later one saves nothing until the person chooses', async () => {
    const builder = await inConflict();
    await expect(builder.save(person)).rejects.toMatchObject({ code: 'CONFLICT' });
    expect(saveStateOf(builder.state())).toBe('conflict');
    expect(builder.server.stored.document.name).toBe('First');
    await builder.overwrite(person);
    expect(builder.server.stored.document.name).toBe('Second');
    expect(saveStateOf(builder.state())).toBe('saved');
  });

  test('loading the newer version can be undone', async () => {
    const builder = await inConflict();
    builder.loadNewer();
    expect(builder.state().document.name).toBe('First');
    expect(saveStateOf(builder.state())).toBe('saved');
    builder.travel('undo', 'PERSON');
    expect(builder.state().document.name).toBe('Second');
  });

  test('one with no edits follows the other, and ignores old news and other workflows', async () => {
    const server = memoryBackend();
    const old = server.activate();
    const [editing, watching] = [openBuilder(server), openBuilder(server)];
    editing.edit(rename('Newer'), 'PERSON');
    const newer = await editing.save(person);
    for (const news of [newer, old, { ...old, id: 'w2', revision: 9 }]) watching.follow(news);
    expect(watching.state()).toMatchObject({ document: { name: 'Newer' }, stored: { version: 2 } });
  });
});
