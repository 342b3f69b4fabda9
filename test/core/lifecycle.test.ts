import { createFSM, defineFSM } from 'enum-fsm';
import { describe, expect, it } from 'vitest';
import { expectMisuse, fails, gate, recorded, started, visits } from '../recorder.js';

describe('starting', () => {
  it('runs nothing at construction', () => {
    const { fsm, log } = recorded();
    expect([fsm.state, fsm.previous, fsm.time, fsm.running, fsm.pending]).toEqual([
      'a',
      undefined,
      0,
      false,
      undefined,
    ]);
    expect([fsm.is('a'), fsm.can('a'), fsm.can('b')]).toEqual([true, false, true]);
    expect(log()).toBe('');
  });

  it('starts on the first update or go', () => {
    const first = recorded();
    first.fsm.update();
    const second = recorded();
    second.fsm.go('b');
    expect([first.log(), second.log(), first.fsm.running]).toEqual(['+a ~a', '+a -a +b', true]);
  });

  it('finishes the start, with its requests, before the call that caused it', () => {
    const { fsm, log } = recorded();
    fsm.on('a', { enter: ({ go }) => go('b') });
    expect(fsm.go('b')).toBe(false);
    expect(log()).toBe('+a -a +b');
  });

  it('goes on with the call when the start throws', () => {
    const { fsm, log } = recorded();
    fsm.on('a', { enter: fails('boom') });
    expect(() => fsm.update()).toThrow('boom');
    expect(log()).toBe('+a ~a');
  });

  it('holds the first go when the start leads into an async exit', async () => {
    const { fsm, log } = recorded();
    const exit = gate();
    fsm.on('a', { enter: ({ go }) => go('b'), exit: exit.hook });
    expect(fsm.go('c')).toBe(true);
    await exit.open();
    expect(log()).toBe('+a -a +b -b +c');
  });

  it('starts where the first go or start says, without an initial state', () => {
    const { fsm, log } = recorded({ initial: undefined });
    fsm.disable('c');
    expect([fsm.is('b'), fsm.can('b'), fsm.go('c'), fsm.running]).toEqual([
      false,
      true,
      false,
      false,
    ]);
    expect(fsm.go('b', 7)).toBe(true);
    fsm.stop();
    expect(fsm.start().state).toBe('b');
    expect(log()).toBe('+b -b +b');
    expect(createFSM().start('x').state).toBe('x');
  });

  it('says so when it has nowhere to start, and stays usable', () => {
    const fsm = createFSM({ name: 'door' });
    for (const action of [() => fsm.update(), () => fsm.state, () => fsm.start()]) {
      expectMisuse(action, 'no-initial', /^door: .*initial.*start\(state\)/);
    }
    expect(fsm.start('a').state).toBe('a');
  });

  it('ignores start on a machine that runs', () => {
    const { fsm, log } = started();
    expect(fsm.start('b')).toBe(fsm);
    expect([fsm.state, log()]).toEqual(['a', '']);
  });
});

describe('stopping', () => {
  it('exits, keeps the state, and ignores update and go', () => {
    const { fsm, log, listen } = started();
    fsm.go('b');
    fsm.update(2);
    log();
    listen(fsm);
    fsm.stop();
    fsm.stop();
    fsm.update();
    expect([fsm.go('c'), fsm.reenter('b'), fsm.can('c')]).toEqual([false, false, false]);
    expect([fsm.state, fsm.time, fsm.running, log()]).toEqual(['b', 2, false, '-b b>']);
  });

  it('begins again where it last began, with the same data', () => {
    const { fsm, listen, calls } = recorded();
    const all = visits(fsm);
    fsm.start('b', 'gift').go('c');
    fsm.stop();
    listen(fsm);
    fsm.start();
    expect([fsm.state, fsm.previous, all.at(-1).data, calls.at(-1)]).toEqual([
      'b',
      undefined,
      'gift',
      '>b',
    ]);
  });

  it('keeps a machine that never ran from starting', () => {
    const { fsm, log } = recorded();
    fsm.stop();
    fsm.update();
    expect([fsm.go('b'), fsm.state, log()]).toEqual([false, 'a', '']);
    expect(fsm.start().running).toBe(true);
  });

  it('does not wait for an async exit, and aborts its signal', () => {
    const { fsm, log } = started();
    const exit = gate();
    fsm.on('a', { exit: exit.hook }).stop();
    expect([exit.scope.signal.aborted, exit.scope.to]).toEqual([true, undefined]);
    fsm.start();
    expect(log()).toBe('-a +a');
  });

  it("never pairs one beginning's state with another's data", () => {
    const { fsm } = recorded();
    const all = visits(fsm);
    fsm.start('a', 'for a');
    fsm.on('b', () => (fsm.stop(), fsm.start('c', 'for c'), fsm.stop(), fsm.start())).go('b');
    expect(all.at(-1).data).toBe(`for ${fsm.state}`);
  });

  it('can stop and start from one hook', () => {
    const { fsm, log } = started();
    fsm.on('b', { enter: () => (fsm.stop(), fsm.start('c')) }).go('b');
    expect(log()).toBe('-a +b -b +c');
  });
});

describe('states', () => {
  it.each([0, '', 'constructor', 'toString', '__proto__', -1.5])(
    'treats %j like any other',
    (state) => {
      const { fsm, log } = started();
      fsm.allow({ a: [state], [state]: ['a'] });
      expect([fsm.go(state), fsm.state, fsm.is(state), fsm.go('a'), fsm.previous]).toEqual([
        true,
        state,
        true,
        true,
        state,
      ]);
      expect(log()).toBe(`-a +${state} -${state} +a`);
      expect(createFSM({ initial: state }).start().state).toBe(state);
    },
  );

  it('takes a numeric enum without its reverse mappings', () => {
    enum E {
      A,
      B,
    }
    const fsm = createFSM({ states: E, initial: E.B });
    fsm.go(E.A);
    expect([fsm.state, fsm.states]).toEqual([0, [0, 1]]);
    expectMisuse(() => fsm.go(7), 'unknown-state', 'unknown state 7. Its states are A, B.');
    expectMisuse(() => fsm.go('0'), 'unknown-state', '"0"');
  });

  it('takes string and mixed enums, objects and arrays', () => {
    enum Mixed {
      A = 0,
      B = 'A',
      C = 'c',
    }
    const statesOf = (states) => createFSM({ states }).states;
    expect(statesOf(Mixed)).toEqual([0, 'A', 'c']);
    expect(statesOf({ One: 1, Two: 'two' })).toEqual([1, 'two']);
    expect(statesOf([0, 1, 'length'])).toEqual([0, 1, 'length']);
  });

  it('lists the enabled states known so far, and learns none from a question', () => {
    const fsm = createFSM({ initial: 'a' }).on(['c', 'b'], {}).disable('c');
    fsm.can('x');
    fsm.is('y');
    fsm.go('d');
    expect(fsm.states).toEqual(['a', 'b', 'd']);
    expect([fsm.is('a', 'd'), fsm.is('a', 'b'), fsm.is()]).toEqual([true, false, false]);
  });
});

describe('definitions', () => {
  it('spawns machines with a state and a context of their own', () => {
    const walker = defineFSM({ initial: 'a' }).on('a', {
      update: ({ context, dt }) => (context.x += dt),
    });
    const [one, two] = [walker.spawn({ x: 0 }), walker.spawn({ x: 10 })];
    one.update(2);
    two.go('b');
    expect([one.state, one.context.x, two.state, two.context.x]).toEqual(['a', 2, 'b', 10]);
    expect([one.on, one.allow, walker.go]).toEqual([undefined, undefined, undefined]);
  });

  it('changes all its machines when it is changed', () => {
    const walker = defineFSM({ initial: 'a' });
    const machines = [walker.spawn().start(), walker.spawn().start()];
    walker.on('a', { update: ({ go }) => go('b') });
    for (const machine of machines) machine.update();
    expect(machines.map(({ state }) => state)).toEqual(['b', 'b']);
  });
});

it('begins again with the data that it began with, also in its initial state', () => {
  const fsm = createFSM({ initial: 'a' }).start('a', 7);

  fsm.stop();

  expect(fsm.start().dataIn('a')).toBe(7);
});

it.each([
  ['no state is known', () => createFSM(), []],
  ['a number is among the states', () => createFSM({ initial: 'a' }).on(5, {}), ['a', 5]],
])("does not list a key such as '0' as a string while %s", (_, make, states) => {
  const fsm = make().onEach({ 0: {} });

  expect(fsm.states).toEqual(states);
});
