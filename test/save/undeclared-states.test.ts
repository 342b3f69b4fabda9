import { createFSM, defineFSM } from 'enum-fsm';
import { loadChart, parseTable } from 'enum-fsm/chart';
import { activePaths, nest } from 'enum-fsm/nest';
import { restore, save } from 'enum-fsm/save';
import { pop, push } from 'enum-fsm/stack';
import { describe, expect, it } from 'vitest';
import { gate, visits } from '../recorder.js';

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

describe.each([0, 1])('a state of the code that reloads drop, after %i restores', (generations) => {
  const load = (fsm, sections) => (loadChart(fsm, parseTable(`initial=a\n${sections}`)), fsm);
  const make = () => load(load(createFSM({ states: ['a', 'b'] }), '[a]\n[b]'), '[a]');

  it.each([
    { reloads: ['[a]', '[a]'], state: 'b' },
    { reloads: ['[a]\n[b]', '[a]'], state: 'a' },
  ])('keeps a machine that went there since, until it is dropped anew', ({ reloads, state }) => {
    const fsm = descendant(make, make().start('b'), generations);

    for (const sections of reloads) load(fsm, sections);
    fsm.update();

    expect(fsm.state).toBe(state);
  });

  it('keeps a machine if it is named again before the next tick', () => {
    const stranded = load(load(make(), '[a]\n[b]').start('b'), '[a]');
    const fsm = descendant(make, stranded, generations);

    load(fsm, '[a]\n[b]').update();

    expect(fsm.state).toBe('b');
  });
});
