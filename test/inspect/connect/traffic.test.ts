// What a link sends and when, and which messages of the playground it acts on.
import { createFSM, defineFSM } from 'enum-fsm';
import { connect, explain } from 'enum-fsm/inspect';
import { nest } from 'enum-fsm/nest';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { expectMisuse, flush } from '../../recorder.js';
import { PLAYGROUND, connected, fakeBrowser, watching } from './windows.js';

const door = () => createFSM({ initial: 'shut', states: ['shut', 'open'] }).start();
const chartOf = (state) => ({ version: 1, initial: state, states: { [state]: {} } });
const BARE = { protocol: 'enum-fsm/1' };

describe('a message', () => {
  it('after the first holds only what has changed', () => {
    const machine = door();
    const { frames } = watching({ door: machine });

    machine.go('open');
    const [message] = frames();

    expect(Object.keys(message)).toEqual(['protocol', 'report']);
    expect(Object.keys(message.report)).toEqual(['name', 'entries', 'activity']);
  });

  it("is bare in answer to the playground's beat, and waits for a frame", () => {
    const { watch, frames } = watching({ door: door() });

    watch('door');

    expect(frames(0)).toEqual([]);
    expect(frames()).toEqual([BARE]);
  });

  it('is not sent in a quiet second', () => {
    const { seconds, frames } = watching({ door: door() });

    seconds(2);

    expect(frames()).toEqual([]);
  });

  it('holds the last 100 entries of its frame', () => {
    const machine = door();
    const { frames } = watching({ door: machine });

    for (let count = 0; count < 150; count++) machine.reenter('shut');

    expect(frames()[0].report.entries).toHaveLength(100);
  });
});

describe('the list of machines', () => {
  it('is sent again once a name has been added, but not in every frame', () => {
    const { link, frames } = watching({ door: door() });

    link.add('gate', door());

    expect(frames()).toEqual([]);
    expect(frames(20)).toEqual([{ ...BARE, names: ['door', 'gate'] }]);
  });

  it('is sent again when one name has taken the place of another', () => {
    const { link, frames } = watching({ door: door(), hatch: door() });

    link.remove('hatch');
    link.add('gate', door());

    expect(frames(20)).toEqual([{ ...BARE, names: ['door', 'gate'] }]);
  });

  it('may change before the playground answers', () => {
    const { link, watch, frames, seconds } = connected({ door: door() });

    link.add('gate', door());
    link.remove('door');
    seconds(1);
    watch(null);
    seconds(1);

    expect(frames()).toEqual([{ ...BARE, names: ['gate'] }]);
  });

  it('refuses a name that is no string', () => {
    const { link } = connected({});

    expectMisuse(() => link.add(7, door()), 'invalid-argument', 'name');
  });

  it('stops the reports on a machine that leaves it', () => {
    const machine = door();
    const { link, frames } = watching({ door: machine });

    link.remove('door');
    machine.go('open');

    expect(frames()).toEqual([]);
  });

  it('gives a spawn that is added after an edit the edited chart', async () => {
    const definition = defineFSM({ initial: 'a' });
    const chart = chartOf('a');
    const member = () => ({ machine: definition.spawn(), chart, onEdit: vi.fn() });
    const { link, say, watch, frames } = watching({ ann: member() });
    say({ type: 'edit', id: 1, name: 'ann', text: JSON.stringify(chartOf('b')) });
    await flush();

    link.add('bob', member());
    watch('bob');

    expect(JSON.parse(frames()[0].report.first.chart)).toEqual(chartOf('b'));
  });
});

describe('an explanation', () => {
  it("is given for a child's state, by its path", () => {
    const machine = door();
    nest(machine, 'open', defineFSM({ initial: 'swinging' }));
    const { watch, frames } = watching({ door: machine });

    watch('door', { state: ['open', 'swinging'] });

    expect(frames()[0].report.explanation.text).toBe(explain(machine, 'open/swinging'));
  });

  it('is given for a numeric state', () => {
    const machine = createFSM({ initial: 0, states: [0, 1] }).start();
    const { watch, frames } = watching({ machine });

    watch('machine', { state: [1] });

    expect(frames()[0].report.explanation.text).toBe(explain(machine, 1));
  });

  it('says so if the state is not there', () => {
    const { watch, frames } = watching({ door: door() });

    watch('door', { state: ['gone'] });

    expect(frames()[0].report.explanation.text).toContain('unknown state "gone"');
  });

  it('is sent once while it stays the same, and again when its state is chosen anew', () => {
    const { watch, frames } = watching({ door: door() });
    const explanations = () => frames(30).flatMap(({ report }) => report?.explanation ?? []);
    watch('door', { state: ['open'] });
    const first = explanations();

    watch('door', { state: ['open'] });
    const second = explanations();
    watch('door', { state: null });
    watch('door', { state: ['open'] });

    expect([first.length, second.length, explanations().length]).toEqual([1, 0, 1]);
  });
});

describe('a malformed request is ignored:', () => {
  const edit = { type: 'edit', id: 1, name: 'door', text: JSON.stringify(chartOf('shut')) };
  const watch = { type: 'watch', viewer: 'one', name: 'door', state: null };

  it.each([
    { why: 'an edit of another type', message: { ...edit, type: 'save' } },
    { why: 'an edit whose id is no number', message: { ...edit, id: '1' } },
    { why: 'an edit without a name', message: { ...edit, name: null } },
    { why: 'a watch of another type', message: { ...watch, type: 'look' } },
    { why: 'a watch without a viewer', message: { ...watch, viewer: null } },
    { why: 'a watch of an empty path', message: { ...watch, state: [] } },
    { why: 'a watch of a path that is a string', message: { ...watch, state: 'open' } },
    { why: 'a watch of a path with a bad step', message: { ...watch, state: ['open', null] } },
  ])('$why', async ({ message }) => {
    const onEdit = vi.fn();
    const { say, frames } = watching({ door: { machine: door(), chart: chartOf('shut'), onEdit } });

    say(message);
    await flush();

    expect(frames()).toEqual([]);
    expect(onEdit).not.toHaveBeenCalled();
  });
});

describe('the status', () => {
  it('is down, with a warning, if the playground never answers', () => {
    const { seconds } = fakeBrowser();
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => undefined);
    const link = connect({}, { url: PLAYGROUND });
    onTestFinished(() => (link.close(), warn.mockRestore()));

    seconds(10);

    expect(link.status).toBe('down');
    expect(warn).toHaveBeenCalledOnce();
  });

  it('stays blocked while time passes', () => {
    const browser = fakeBrowser();
    browser.window.open.mockReturnValue(null);
    const { link, seconds } = connected({}, browser);

    seconds(20);

    expect(link.status).toBe('blocked');
  });

  it('stays up when the window is opened again', () => {
    const { link } = watching({ door: door() });

    link.open();

    expect(link.status).toBe('up');
  });
});
