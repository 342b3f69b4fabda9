import { createFSM, defineFSM } from 'enum-fsm';
import { loadChart, parseTable } from 'enum-fsm/chart';
import { activePaths, childOf, nest } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { restore, save } from 'enum-fsm/save';
import { sequence } from 'enum-fsm/sequence';
import { buffer, cooldown } from 'enum-fsm/timing';
import { describe, expect, it, vi } from 'vitest';
import { expectMisuse, fails, gate, recorded, ticks } from '../recorder.js';

const make = () => createFSM({ initial: 'a' });
const idle = () => undefined;

const throughJson = (machine) => JSON.parse(JSON.stringify(save(machine)));

/** The machine after this many rounds of saving it and restoring that into a fresh one. */
function descendant(make, machine, generations = 3) {
  if (!generations) return machine;
  const copy = make();
  restore(copy, throughJson(machine));
  return descendant(make, copy, generations - 1);
}

describe('the data in a snapshot', () => {
  it('keeps nulls and booleans, and drops undefined members', () => {
    const fsm = make().start('a', { owner: null, isOpen: false, key: undefined });

    expect(save(fsm).visit.data).toStrictEqual({ owner: null, isOpen: false });
  });

  it('cannot have undefined in an array', () => {
    const fsm = make().start('a', [undefined]);

    expectMisuse(() => save(fsm), 'invalid-argument', 'JSON cannot hold undefined.');
  });

  it('cannot be an array that holds itself', () => {
    const ring = [];
    ring.push(ring);
    const fsm = make().start('a', ring);

    expectMisuse(() => save(fsm), 'invalid-argument', 'JSON cannot hold a cycle.');
  });

  it('may lie 200 levels down', () => {
    const deep = Array.from({ length: 200 }).reduce((inner) => [inner], []);
    const fsm = make().start('a', deep);

    expect(save(fsm).visit.data).toEqual(deep);
  });

  it('is kept for a machine that has stopped', () => {
    const fsm = make().start('a', { gold: 3 });

    fsm.stop();

    expect(save(fsm).visit.data).toEqual({ gold: 3 });
  });

  it.each([
    { history: false, data: undefined },
    { history: true, data: { gold: 3 } },
  ])('is $data for a stopped child whose history is $history', ({ history, data }) => {
    const fsm = make();
    const child = createFSM({ initial: 'x' });
    nest(fsm, 'a', child, { history });
    fsm.start();
    child.go('y', { gold: 3 });

    fsm.go('b');

    expect(save(fsm).details.dormant[0].children[0].visit.data).toEqual(data);
  });
});

describe('the undeclared states of a snapshot', () => {
  it.each([
    { by: 'an enter hook', declare: (fsm) => fsm.on('b', { enter: idle }) },
    { by: 'an exit hook', declare: (fsm) => fsm.on('b', { exit: idle }) },
    { by: 'a rule', declare: (fsm) => rules(fsm).after('b', 9, 'a') },
    { by: 'a cooldown', declare: (fsm) => cooldown(fsm, 'b', 9) },
    { by: 'a sequence', declare: (fsm) => sequence(fsm, 'b').wait(9) },
    { by: 'a child', declare: (fsm) => nest(fsm, 'b', defineFSM({ initial: 'x' })) },
    { by: 'a chart', declare: (fsm) => loadChart(fsm, parseTable('[a]\n[b]')) },
  ])('leave out one that has $by', ({ declare }) => {
    const fsm = make();
    declare(fsm);

    fsm.go('b');

    expect(save(fsm)).toMatchObject({ visit: { state: 'b' }, details: null });
  });

  it('include one that has only the hooks of every state', () => {
    const fsm = make().on('*', { enter: idle });

    fsm.go('b');

    expect(save(fsm).details).toEqual({ undeclared: ['b'] });
  });

  it('include one that has left the chart, though it has a hook', () => {
    const fsm = make();
    loadChart(fsm, parseTable('[a]\n[old]\nenter = Idle'), { actions: { Idle: idle } });
    fsm.go('old');

    loadChart(fsm, parseTable('[a]'));

    expect(save(fsm).details).toEqual({ undeclared: ['old'], retired: ['old'] });
  });
});

describe('the details of a machine', () => {
  function cooling() {
    const fsm = make();
    cooldown(fsm, 'a', 2);
    cooldown(fsm, 'b', 5);
    fsm.on('c', { enter: idle });
    fsm.go('b');
    fsm.go('c');
    return fsm;
  }

  it('hold the cooldowns that are still running', () => {
    const fsm = cooling();

    fsm.update(2);

    expect(save(fsm).details).toEqual({ cooldowns: [{ state: 'b', left: 3 }] });
  });

  it('are null once every cooldown is over', () => {
    const fsm = cooling();

    fsm.update(5);

    expect(save(fsm).details).toBeNull();
  });

  it('are null while a buffer has kept nothing', () => {
    const fsm = make();
    buffer(fsm, 'jump', 1);

    expect(save(fsm.start()).details).toBeNull();
  });

  it('list no dormant child that is running', () => {
    const fsm = make();
    nest(fsm, 'a', defineFSM({ initial: 'x' }));
    nest(fsm, 'b', defineFSM({ initial: 'y' }));

    fsm.go('b');

    expect(save(fsm).details.dormant).toMatchObject([
      { state: 'a', children: [{ status: 'stopped' }] },
    ]);
  });

  it('hold a child of two states only once, while it is being left', () => {
    const fsm = make();
    const child = createFSM({ initial: 'x' });
    let snapshot;
    nest(fsm, 'a', child);
    nest(fsm, 'b', child);
    fsm.on('a', { exit: () => void (snapshot = save(fsm)) });

    fsm.go('b');

    expect(snapshot.visit.children).toMatchObject([{ visit: { state: 'x' } }]);
    expect(snapshot.details).toBeNull();
  });
});

describe('the listener of a restored machine', () => {
  const running = () => make().start();

  it.each([
    { change: 'a start', before: make, after: running, calls: [['a', undefined]] },
    { change: 'a stop', before: running, after: make, calls: [[undefined, 'a']] },
    { change: 'nothing if it ran neither before nor after', before: make, after: make, calls: [] },
  ])('hears of $change', ({ before, after, calls }) => {
    const fsm = before();
    const listener = vi.fn();
    fsm.onChange((to, from) => listener(to, from));

    restore(fsm, save(after()));

    expect(listener.mock.calls).toEqual(calls);
  });
});

describe('a region whose FSM runs elsewhere', () => {
  function nestedTwice() {
    const update = vi.fn();
    const fsm = createFSM({ initial: 'a', onError: () => undefined });
    const inner = createFSM({ initial: 'x' }).on('x', { update });
    nest(fsm, 'a', inner);
    nest(fsm, 'a', inner);
    return { fsm, update };
  }

  it('is saved as not started, so that the copy ticks the child once, as the original does', () => {
    const snapshot = save(nestedTwice().fsm.start());
    const { fsm, update } = nestedTwice();

    restore(fsm, snapshot);
    fsm.update();

    expect(snapshot.visit.children).toMatchObject([{ status: 'running' }, null]);
    expect(update).toHaveBeenCalledOnce();
  });
});

it('reads the data of a dormant child once, also after its parent has dropped a region', () => {
  const read = vi.fn(() => 1);
  const fsm = createFSM({ initial: 'a' });
  const child = createFSM({ initial: 'x' });
  nest(fsm, 'a', defineFSM({ initial: 'old' }));
  fsm.clear();
  nest(fsm, 'a', child, { history: true });
  fsm.start();
  child.go('y', Object.defineProperty({}, 'gold', { get: read, enumerable: true }));
  fsm.go('b');

  save(fsm);

  expect(read).toHaveBeenCalledOnce();
});

it("aborts a child's async exit only after its parent's exit hooks, in a restore that runs them", () => {
  const fsm = createFSM({ initial: 'a' });
  const exit = gate();
  let wasAborted;
  nest(fsm, 'a', defineFSM({ initial: 'x' }).on('x', { exit: exit.hook }));
  fsm.on('a', { exit: () => (wasAborted = exit.scope.signal.aborted) }).start();

  restore(fsm, save(fsm), { enter: true });

  expect(wasAborted).toBe(false);
  expect(exit.scope.signal.aborted).toBe(true);
});

it('refuses to save a time that has overflowed', () => {
  const fsm = createFSM({ initial: 'a' });

  ticks(fsm, 2, Number.MAX_VALUE);

  expectMisuse(() => save(fsm), 'invalid-time', 'cannot save the time in "a"');
});

describe('a snapshot keeps', () => {
  it('a stop before the start', () => {
    const make = () => createFSM({ initial: 'a' });
    const fsm = make();
    fsm.stop();

    const copy = descendant(make, fsm);
    copy.update();

    expect(copy.running).toBe(false);
  });

  it('a buffered event without a payload', () => {
    const make = () => {
      const fsm = createFSM({ initial: 'a' });
      rules(fsm).onEvent('b', 'jump', 'c');
      buffer(fsm, 'jump', 2);
      return fsm;
    };
    const fsm = make();
    send(fsm, 'jump');

    const copy = descendant(make, fsm);
    copy.go('b');
    copy.update();

    expect(save(fsm).details.buffered).toStrictEqual([{ event: 'jump', duration: 2, age: 0 }]);
    expect(copy.state).toBe('c');
  });

  it('a delay function that failed, which is not called again', () => {
    const draw = vi.fn(fails('no delay'));
    const make = () => {
      const fsm = createFSM({ initial: 'a', onError: () => undefined });
      rules(fsm).after('a', draw, 'b');
      return fsm;
    };

    const copy = descendant(make, make().start());
    copy.update(1e9);

    expect(save(copy).visit.details.delays).toEqual(['never']);
    expect(draw).toHaveBeenCalledOnce();
  });

  it('a delay that is yet to be drawn', () => {
    const fsm = createFSM({ initial: 'a' });
    rules(fsm).after('a', () => 5, 'b');
    rules(fsm.start()).after('a', () => 1, 'c');
    const snapshot = throughJson(fsm);

    restore(fsm, snapshot);
    fsm.update(1);

    expect(snapshot.visit.details.delays).toEqual([5, null]);
    expect(fsm.state).toBe('c');
  });

  it('a child that was stopped while its parent stayed', () => {
    const { fsm, child } = recorded();
    const inner = child('x');
    nest(fsm, 'a', inner);
    childOf(fsm.start(), inner).stop();

    restore(fsm, throughJson(fsm));
    fsm.update();

    expect(activePaths(fsm)).toEqual([['a']]);
  });
});
