import { createFSM, defineFSM } from 'enum-fsm';
import { precondition } from 'enum-fsm/async';
import { loadChart } from 'enum-fsm/chart';
import { trace } from 'enum-fsm/inspect';
import { childOf, jump, nest, stateOf } from 'enum-fsm/nest';
import { rules, send, weighted } from 'enum-fsm/rules';
import { pop, push } from 'enum-fsm/stack';
import { buffer, cooldown } from 'enum-fsm/timing';
import { describe, expect, it, vi } from 'vitest';
import { expectMisuse, gate, recorded, started, visits } from '../recorder.js';

it('counts time from its own beginning, beside an earlier trace', () => {
  const { fsm } = started();
  const earlier = trace(fsm);
  fsm.update(2);
  const later = trace(fsm);

  fsm.update(1);
  fsm.go('b');

  expect([earlier.entries[0].time, later.entries[0].time]).toEqual([3, 1]);
});

it('keeps only the last entry with a limit of 1', () => {
  const { fsm } = started();
  const { entries } = trace(fsm, { limit: 1 });

  fsm.go('b');
  fsm.go('c');

  expect(entries).toMatchObject([{ to: 'c' }]);
});

it('gives the path to a grandchild from the top down', () => {
  const [fsm, middle] = [createFSM({ initial: 'a' }), defineFSM({ initial: 'x' })];
  nest(middle, 'x', defineFSM({ initial: 'p' }));
  nest(fsm, 'a', middle);
  const { entries } = trace(fsm);

  fsm.start();

  expect(entries.map(({ path }) => path)).toEqual([[], ['a'], ['a', 'x']]);
});

it('leaves another machine of the definition alone', async () => {
  const onError = vi.fn();
  const exit = gate();
  const definition = defineFSM({ initial: 'a', onError }).on('a', { exit: exit.hook });
  rules(definition).onEvent('a', 'hit', 'b', { if: () => false });
  const { entries } = trace(definition.spawn());
  const other = definition.spawn();

  other.update(1);
  send(other, 'hit');
  other.go('b');
  other.update(1);
  await exit.open();

  expect([other.state, entries, onError.mock.calls]).toEqual(['b', [], []]);
});

it('labels a change to Default with the case that led there', () => {
  const fsm = createFSM();
  const rule = { switch: 'mood', cases: { angry: 'c', calm: 'Default' } };
  const chart = { version: 1, initial: 'a', states: { a: {}, b: { rules: [rule] }, c: {} } };
  loadChart(fsm, chart, { inputs: { mood: () => 'calm' } });
  fsm.go('b');
  const { entries } = trace(fsm);

  fsm.update();

  expect(entries).toMatchObject([{ to: 'a', label: 'mood is calm' }]);
});

describe('the reason', () => {
  it.each([true, 'deep'] as const)('tells a jump and history %s from a usual start', (history) => {
    const child = defineFSM({ initial: 'low' }).on('high', {});
    const fsm = createFSM({ initial: 'out' });
    nest(fsm, 'in', child, { history });
    const { entries } = trace(fsm.start());

    for (const to of ['in', 'out']) fsm.go(to);
    jump(fsm, stateOf(child, 'high'));
    for (const to of ['out', 'in']) fsm.go(to);

    const starts = entries.filter(({ cause }) => cause === 'start');
    expect(starts.map(({ to, reason }) => [to, reason])).toEqual([
      ['low', undefined],
      ['high', 'a jump led here'],
      ['high', 'back where it was last'],
    ]);
  });

  it('for an event does not say that it is kept when only another is', () => {
    const { fsm } = started();
    buffer(fsm, 'jump', 1);
    send(fsm, 'jump');
    const { entries } = trace(fsm);

    send(fsm, 'duck');

    expect(entries).toMatchObject([{ event: 'duck', reason: expect.not.stringContaining('kept') }]);
  });

  it('for a draw with no open target blames none of them alone', () => {
    const { fsm } = started();
    rules(fsm).onEvent('a', 'roll', weighted({ b: 1, c: 1 }));
    const { entries } = trace(fsm.disable(['b', 'c']));

    send(fsm, 'roll');

    expect(entries).toMatchObject([
      { kind: 'unhandled', reason: expect.not.stringMatching(/"b"/) },
    ]);
  });

  it('for a push names the state that is on the stack', () => {
    const { fsm } = started();
    push(fsm, 'b');
    const { entries } = trace(fsm);

    push(fsm, 'a');

    expect(entries[0].reason).toMatch(/"a".*stack/);
  });

  it('for a jump names the edge that is missing in another region', () => {
    const fsm = createFSM({ initial: 'a' });
    const arms = defineFSM({ initial: 'swing' }).allow({ swing: [], limp: [] });
    const legs = defineFSM({ initial: 'walk' });
    nest(fsm, 'a', arms);
    nest(fsm, 'a', legs);
    const { entries } = trace(fsm.start());

    jump(childOf(fsm, legs), stateOf(arms, 'limp'));

    expect(entries[0].reason).toMatch(/"swing" to "limp"/);
  });

  it('for a jump names the state on the way down that has a precondition', () => {
    const fsm = createFSM({ initial: 'a' });
    const [body, arms] = [defineFSM({ initial: 'x' }), defineFSM({ initial: 'swing' })];
    precondition(body, '*', 'armed', () => true);
    nest(body, 'armed', arms);
    nest(fsm, 'b', body);
    const { entries } = trace(fsm.start());

    jump(fsm, stateOf(arms, 'limp'));

    expect(entries[0].reason).toMatch(/"armed".*precondition/);
  });

  it('for a jump gives the time left on the cooldown of a child that is not active', () => {
    const fsm = createFSM({ initial: 'a' });
    const arms = defineFSM({ initial: 'swing' });
    cooldown(arms, 'limp', 3);
    nest(fsm, 'a', arms);
    jump(fsm.start(), stateOf(arms, 'limp'));
    fsm.go('b');
    const { entries } = trace(fsm);

    jump(fsm, stateOf(arms, 'limp'));

    expect(entries[0].reason).toMatch(/"limp".*\b3\b/);
  });
});

describe('trace', () => {
  const lines = ({ entries }) =>
    entries.map((it) =>
      [it.time, it.kind, ...it.path, it.from, it.to, it.cause, it.label ?? it.reason ?? it.event]
        .filter((part) => part !== undefined)
        .join(' '),
    );

  it('logs changes with their causes, parents first', async () => {
    const { fsm, child } = recorded();
    const exit = gate();
    nest(fsm, 'b', child('x'));
    rules(fsm.on('c', { exit: exit.hook }))
      .when('a', () => true, 'b', { label: 'ready' })
      .after('b', 2, 'c')
      .onEvent('c', 'e', 'd');
    const log = trace(fsm);
    fsm.update(2);
    send(fsm, 'e');
    fsm.update(1);
    await exit.open();
    for (const act of [
      () => push(fsm, 'p'),
      () => pop(fsm),
      () => fsm.reenter('d'),
      () => fsm.go('a'),
      () => fsm.stop(),
    ])
      act();
    expect(lines(log)).toEqual([
      '0 change a start',
      '0 change a b when ready',
      '0 change b x start',
      '2 change b x stop',
      '2 change b c after',
      '3 change c d event e',
      '3 change d p push',
      '3 change p d pop',
      '3 change d d reenter',
      '3 change d a go',
      '3 change a stop',
    ]);
  });

  it('logs refusals and unhandled events with the reason', () => {
    const { fsm } = recorded();
    const all = visits(fsm.allow({ a: ['b', 'c'], b: ['a', 'c'], c: [], d: [] }).disable('c'));
    cooldown(fsm, 'a', 3);
    fsm.go('b');
    const log = trace(fsm);
    for (const state of ['a', 'b', 'c', 'd']) fsm.go(state);
    for (const act of [() => all[0].go('b'), () => send(fsm, 'e'), () => pop(fsm)]) act();
    expect(lines(log)).toEqual([
      '0 refused b a go "a" is cooling down, with 3 left',
      '0 refused b b go it is already in "b"',
      '0 refused b c go "c" is disabled',
      '0 refused b d go there is no edge from "b" to "d"',
      '0 refused a b go the visit has ended',
      '0 unhandled b event no rule took "e"',
      '0 refused b pop there is nothing below on the stack',
    ]);
  });

  it("labels a chart's false branch as such", () => {
    const fsm = createFSM();
    loadChart(fsm, {
      version: 1,
      initial: 'a',
      states: { a: { rules: [{ when: 'time', to: 'Remain', else: 'b' }] }, b: {} },
    });
    const log = trace(fsm.start());
    fsm.update();
    expect(lines(log)).toEqual(['0 change a b when not time']);
  });

  it('is bounded, belongs to one machine, and ends at stop', () => {
    const definition = defineFSM({ initial: 0 });
    const [machine, other] = [definition.spawn(), definition.spawn()];
    const { entries, stop } = trace(machine, { limit: 2 });
    for (const state of [1, 2, 3]) machine.go(state);
    other.go(9);
    stop();
    stop();
    machine.go(4);
    expect(entries.map(({ index, to }) => [index, to])).toEqual([
      [2, 2],
      [3, 3],
    ]);
    expectMisuse(() => trace(machine, { limit: 0 }), 'invalid-argument', 'limit');
  });
});

it('keeps the last entries of a long trace, and does not move them all for each', () => {
  const fsm = createFSM({ initial: 0 }).start();
  const { entries } = trace(fsm, { limit: 20_000 });
  const { shift, splice } = Array.prototype;
  let moves = 0;
  const counting = (method) =>
    function (...args) {
      if (this.length >= 20_000) moves++;
      return method.apply(this, args);
    };

  Object.assign(Array.prototype, { shift: counting(shift), splice: counting(splice) });
  for (let count = 1; count <= 25_000; count++) fsm.go(count % 2);
  Object.assign(Array.prototype, { shift, splice });

  expect(moves).toBeLessThan(5);
  expect([entries.length, entries[0].index, [...entries].at(-1).index]).toEqual([
    20_000, 5000, 24_999,
  ]);
});
