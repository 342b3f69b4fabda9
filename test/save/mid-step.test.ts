import { activePaths, childOf, nest } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { restore, save } from 'enum-fsm/save';
import { pop, push, stackOf } from 'enum-fsm/stack';
import { describe, expect, it } from 'vitest';
import { gate, recorded, started, visits } from '../recorder.js';

describe('a snapshot from an exit hook', () => {
  function tree() {
    const tools = recorded({ states: ['a', 'b', 'menu'] });
    const middle = tools.child('x');
    const other = tools.child('y');
    const inner = tools.child('z');
    nest(tools.fsm, 'a', middle);
    nest(tools.fsm, 'a', other);
    nest(middle, 'x', inner);
    return { ...tools, owners: { a: tools.fsm, x: middle, y: other, z: inner } };
  }

  const ways = { go: (fsm) => fsm.go('b'), stop: (fsm) => fsm.stop() };
  const cases = ['a', 'x', 'y', 'z'].flatMap((state) =>
    Object.keys(ways).map((way) => ({ state, way })),
  );

  it.each(cases)(
    'of $state, in a $way, loads as the tree that was being left',
    ({ state, way }) => {
      const { fsm, owners } = tree();
      const copy = tree().fsm;
      let snapshot;
      owners[state].on(state, { exit: () => void (snapshot = save(fsm)) });
      ways[way](fsm.start());

      restore(copy, snapshot);

      expect(activePaths(copy)).toEqual([
        ['a', 'x', 'z'],
        ['a', 'y'],
      ]);
    },
  );

  it.each(['a', 'menu'])('of %s, while a stop empties the stack, loads', (state) => {
    const { fsm } = tree();
    const copy = tree().fsm;
    let snapshot;
    fsm.on(state, { exit: () => void (snapshot = save(fsm)) });
    push(fsm, 'menu');
    fsm.stop();

    restore(copy, snapshot);

    expect(stackOf(copy)).toEqual(['a', 'menu']);
  });
});

describe("a visit's accepted go", () => {
  it('is in a snapshot from a listener', () => {
    const { fsm } = started();
    const copy = recorded({ states: ['a', 'b', 'c', 'menu'] });
    let snapshot;
    fsm.on('b', { enter: ({ go }) => go('c', { loot: 1 }) });
    fsm.onChange((to) => to === 'b' && (snapshot = save(fsm)));
    fsm.go('b');

    restore(copy.fsm, snapshot);

    expect(copy.log()).toBe('-b +c');
    expect(copy.fsm.dataIn('c')).toEqual({ loot: 1 });
  });

  it("is in a snapshot while it waits behind another region's exit", () => {
    const { fsm, child } = recorded();
    const slow = child('x').on('x', { exit: gate().hook });
    const scripted = child('y');
    const all = visits(scripted);
    nest(fsm, 'a', slow);
    nest(fsm, 'a', scripted);
    childOf(fsm.start(), slow).go('x2');
    all[0].go('y2');

    restore(fsm, save(fsm));

    expect(activePaths(fsm)).toEqual([
      ['a', 'x2'],
      ['a', 'y2'],
    ]);
  });

  it('is in a snapshot as a pop too', () => {
    const { fsm } = started();
    const copy = recorded({ states: ['a', 'b', 'c', 'menu'] });
    let snapshot;
    fsm.on('menu', { enter: (visit) => pop(visit) });
    fsm.onChange((to) => to === 'menu' && (snapshot = save(fsm)));
    push(fsm, 'menu');

    restore(copy.fsm, snapshot);

    expect(copy.log()).toBe('-menu');
    expect(stackOf(copy.fsm)).toEqual(['a']);
  });

  it("is in a snapshot as a child's exit too", () => {
    const { fsm, child } = recorded();
    const inner = child('x');
    let snapshot;
    nest(fsm, 'a', inner, { exits: { out: 'b' } });
    const machine = childOf(fsm.start(), inner);
    machine.onChange((to) => to === 'out' && (snapshot = save(fsm)));
    machine.go('out');

    restore(fsm, snapshot);

    expect(activePaths(fsm)).toEqual([['b']]);
  });
});

describe('an unfinished enter hook', () => {
  function hurt() {
    const { fsm, log, say } = started();
    const [first, second] = [gate(), gate()];
    const script =
      (word, { hook }) =>
      (visit) => {
        say(word)();
        return hook(visit);
      };
    for (const enter of [say('hp--'), script('flash', first), script('recoil', second)])
      fsm.on('hurt', { enter });
    fsm.go('hurt');
    log();
    return { fsm, log, first };
  }

  it('runs again, and those that had finished do not', async () => {
    const { fsm, log, first } = hurt();
    await first.open();

    restore(fsm, save(fsm, { rerun: true }));

    expect(log()).toBe('recoil');
  });

  it('is still the only kind to run in the next generation', () => {
    const { fsm, log } = hurt();

    restore(fsm, save(fsm, { rerun: true }));
    restore(fsm, save(fsm, { rerun: true }));

    expect(log()).toBe('flash recoil flash recoil');
  });

  it('runs with all the others under the option enter', () => {
    const { fsm, log } = hurt();

    restore(fsm, save(fsm, { rerun: true }), { enter: true });

    expect(log()).toBe('-hurt +hurt hp-- flash recoil');
  });

  it("is not confused with a rule's async callback", () => {
    const { fsm, log } = started();
    rules(fsm).onEvent('a', 'e', gate().hook);
    send(fsm, 'e');

    restore(fsm, save(fsm, { rerun: true }));

    expect(log()).toBe('');
  });
});
