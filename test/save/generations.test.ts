import { createFSM, defineFSM } from 'enum-fsm';
import { loadChart, parseTable } from 'enum-fsm/chart';
import { activePaths, childOf, nest } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { restore, save } from 'enum-fsm/save';
import { pop, push } from 'enum-fsm/stack';
import { scoresOf, strategies } from 'enum-fsm/strategy';
import { buffer } from 'enum-fsm/timing';
import { describe, expect, it, vi } from 'vitest';
import { expectMisuse, fails, gate, recorded, thrownBy, visits } from '../recorder.js';

const throughJson = (machine) => JSON.parse(JSON.stringify(save(machine)));

/** The machine after this many rounds of saving it and restoring that into a fresh one. */
function descendant(make, machine, generations = 3) {
  if (!generations) return machine;
  const copy = make();
  restore(copy, throughJson(machine));
  return descendant(make, copy, generations - 1);
}

describe('a state that only go has named', () => {
  const make = () => createFSM({ initial: 'a' });

  it.each([
    { role: 'the current one', act: (fsm) => fsm.go('bare') },
    { role: 'the previous one', act: (fsm) => ['bare', 'a'].forEach((to) => fsm.go(to)) },
    { role: 'the origin', act: (fsm) => ['b', 'a'].forEach((to) => fsm.start('bare').go(to)) },
    { role: 'a paused one', act: (fsm) => ['bare', 'b', 'a'].forEach((to) => push(fsm, to)) },
    { role: 'the last before a stop', act: (fsm) => fsm.start('bare').stop() },
  ])('lasts for generations as $role', ({ act }) => {
    const fsm = make();
    act(fsm);

    const copy = descendant(make, fsm);

    expect(save(copy)).toEqual(save(fsm));
  });

  it("lasts as the target of a paused visit's go", () => {
    const fsm = make();
    const all = visits(fsm);
    push(fsm, 'menu');
    all[0].go('bare', { loot: 1 });

    const copy = descendant(make, fsm);
    pop(copy);

    expect(copy.dataIn('bare')).toEqual({ loot: 1 });
  });

  it('lasts as the destination of an async exit', () => {
    const fsm = make().on('a', { exit: gate().hook });
    fsm.go('bare');

    const copy = descendant(make, fsm);

    expect(copy).toMatchObject({ state: 'bare', previous: 'a' });
  });

  it("lasts as a child's history", () => {
    const makeTree = () => {
      const fsm = make();
      nest(fsm, 'a', defineFSM({ initial: 'x' }).on('x', { enter: ({ go }) => go('bare') }), {
        history: true,
      });
      return fsm;
    };
    const fsm = makeTree();
    fsm.go('b');

    const copy = descendant(makeTree, fsm);
    copy.go('a');

    expect(activePaths(copy)).toEqual([['a', 'bare']]);
  });
});

describe('a state that a reload has dropped', () => {
  function make(table = '[a]\n[b]') {
    const fsm = createFSM({ initial: 'a' });
    loadChart(fsm, parseTable(table));
    return fsm;
  }

  function stranded() {
    const fsm = make('[a]\n[b]\n[old]');
    fsm.go('old');
    loadChart(fsm, parseTable('[a]\n[b]'));
    return fsm;
  }

  it.each([1, 3])('is left on the next tick, by generation %i too', (generations) => {
    const copy = descendant(make, stranded(), generations);
    const beforeTick = copy.state;

    copy.update();

    expect(beforeTick).toBe('old');
    expect(copy.state).toBe('a');
  });

  it('stays closed to a copy, whose previous state it is', () => {
    const fsm = stranded();
    fsm.update();

    const copy = descendant(make, fsm);

    expect(copy.previous).toBe('old');
    expect(copy.go('old')).toBe(false);
  });

  it('is left on resuming, if it was paused', () => {
    const fsm = stranded();
    push(fsm, 'b');

    const copy = descendant(make, fsm);
    pop(copy);
    copy.update();

    expect(copy.state).toBe('a');
  });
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

describe('a snapshot of an earlier description', () => {
  it('leaves a later call of strategies its fresh figures', () => {
    const fsm = createFSM({ initial: 'a' });
    strategies(fsm, { a: () => 2, b: () => 1 });
    fsm.update();
    const snapshot = save(fsm);
    strategies(fsm, { c: () => 1 });

    restore(fsm, snapshot);

    expect(scoresOf(fsm).map(({ score }) => score)).toEqual([2, 1, 0]);
  });

  it.each([
    { lacks: 'a timer', add: (fsm) => rules(fsm).after('b', () => 1, 'a'), path: 'delays[0]' },
    {
      lacks: 'an active child',
      add: (fsm) => nest(fsm, 'b', defineFSM({ initial: 'x' })),
      path: 'children[0]',
    },
    {
      lacks: 'an idle child',
      add: (fsm) => nest(fsm, 'a', defineFSM({ initial: 'x' })),
      path: 'dormant[0].machine',
    },
  ])('is refused by a machine that lacks $lacks', ({ add, path }) => {
    const make = () => createFSM({ initial: 'a', states: ['a', 'b'] });
    const richer = make();
    add(richer);
    richer.go('b');

    const error = thrownBy(() => restore(make(), save(richer)));

    expect(error.message).toContain(`${path} is `);
    expect(error.message).toContain('that this machine does not have');
  });

  it('is refused if its data is not JSON', () => {
    const fsm = createFSM({ initial: 'a' }).start();
    const snapshot = save(fsm);
    snapshot.visit.data = { seen: new Map() };

    expectMisuse(
      () => restore(fsm, snapshot),
      'invalid-snapshot',
      'visit.data holds an instance of Map',
    );
  });
});

describe('a restore', () => {
  it('refuses children under a machine that has stopped', () => {
    const { fsm, child } = recorded();
    nest(fsm, 'a', child('x'));
    const snapshot = { ...save(fsm.start()), status: 'stopped' };

    expectMisuse(() => restore(fsm, snapshot), 'invalid-snapshot', 'visit.children[0] is a child');
  });

  it('passes on what a getter of the snapshot throws', () => {
    const fsm = createFSM({ initial: 'a' });
    const snapshot = Object.defineProperty(save(fsm), 'dt', { get: fails('unreadable') });

    const error = thrownBy(() => restore(fsm, snapshot));

    expect(error).toStrictEqual(new Error('unreadable'));
  });

  it('tells no listener under the option silent', () => {
    const { fsm, listen, log } = recorded();
    const snapshot = save(fsm.start());
    fsm.go('b');
    listen(fsm);
    log();

    restore(fsm, snapshot, { silent: true });

    expect(log()).toBe('');
    expect(fsm.state).toBe('a');
  });
});
