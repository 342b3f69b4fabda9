import { createFSM, defineFSM } from 'enum-fsm';
import { precondition } from 'enum-fsm/async';
import { loadChart } from 'enum-fsm/chart';
import { trace } from 'enum-fsm/inspect';
import { childOf, jump, nest, stateOf } from 'enum-fsm/nest';
import { rules, send, weighted } from 'enum-fsm/rules';
import { push } from 'enum-fsm/stack';
import { buffer, cooldown } from 'enum-fsm/timing';
import { describe, expect, it, vi } from 'vitest';
import { gate, started } from '../recorder.js';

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
