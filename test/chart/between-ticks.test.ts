// What a machine does after a reload, and before its next tick.
import { createFSM } from 'enum-fsm';
import { loadChart } from 'enum-fsm/chart';
import { activePaths } from 'enum-fsm/nest';
import { canSend, send } from 'enum-fsm/rules';
import { restore, save } from 'enum-fsm/save';
import { describe, expect, it } from 'vitest';
import { expectMisuse, recorder } from '../recorder.js';

const chartOf = (a) => ({ version: 1, initial: 'a', states: { a, b: {}, c: {} } });
const childWith = (x) => ({ initial: 'x', states: { x, y: {} } });

describe.each(['y', '/c'])('a child whose rule leads to %s, and that a reload removes,', (to) => {
  function reloaded(a) {
    const fsm = createFSM();
    loadChart(fsm, chartOf({ children: [childWith({ rules: [{ event: 'hit', to }] })] }));
    loadChart(fsm.start(), chartOf(a));
    return fsm;
  }

  it('leaves the event to the new rule', () => {
    const fsm = reloaded({ rules: [{ event: 'hit', to: 'b' }] });

    send(fsm, 'hit');

    expect(activePaths(fsm)).toEqual([['b']]);
  });

  it('does not count for canSend', () => {
    expect(canSend(reloaded({}), 'hit')).toBe(false);
  });
});

it('starts an added child before the update hooks, also in a restored copy', () => {
  const { say, log } = recorder();
  const parts = { actions: { tick: say('tick'), arrive: say('arrive') } };
  const later = chartOf({ update: ['tick'], children: [childWith({ enter: ['arrive'] })] });
  const [original, copy] = [createFSM(), createFSM()];
  loadChart(original, chartOf({}), parts);
  original.start();
  for (const fsm of [original, copy]) loadChart(fsm, later, parts);
  restore(copy, save(original));

  const logs = [original, copy].map((fsm) => (fsm.update(), log()));

  expect(logs).toEqual(['arrive tick', 'arrive tick']);
});

it('starts a child that an update hook adds with the next tick, whatever the visit had before', () => {
  const fsm = createFSM();
  const withChild = chartOf({ children: [childWith({})] });
  loadChart(fsm, withChild);
  loadChart(fsm.start(), chartOf({}));
  fsm.update();
  fsm.on('a', { update: () => loadChart(fsm, withChild) });

  const paths = [1, 2].map(() => (fsm.update(), activePaths(fsm)));

  expect(paths).toEqual([[['a']], [['a', 'x']]]);
});

describe('start(), after a reload has dropped the state that the machine began in,', () => {
  function stoppedAndReloaded(initial) {
    const fsm = createFSM();
    loadChart(fsm, chartOf({}));
    fsm.start().stop();
    loadChart(fsm, { version: 1, ...initial, states: { b: {} } });
    return fsm;
  }

  it('begins in the initial state', () => {
    expect(stoppedAndReloaded({ initial: 'b' }).start().state).toBe('b');
  });

  it('begins there in a restored copy too', () => {
    const copy = createFSM();
    loadChart(copy, { version: 1, initial: 'b', states: { b: {} } });

    restore(copy, save(stoppedAndReloaded({ initial: 'b' })));

    expect(copy.start().state).toBe('b');
  });

  it('is an error if there is none', () => {
    expectMisuse(() => stoppedAndReloaded({}).start(), 'no-initial', 'no state yet');
  });
});
