import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { createFSM, defineFSM } from 'enum-fsm';
import { trace } from 'enum-fsm/inspect';
import { activePaths, childOf, nest, onTreeChange } from 'enum-fsm/nest';
import { rules } from 'enum-fsm/rules';
import { restore, save } from 'enum-fsm/save';
import { toStore } from 'enum-fsm/store';
import { describe, expect, it } from 'vitest';
import { expectMisuse, flush, recorded } from '../recorder.js';

describe('a delay function', () => {
  it.each(['nest', 'after'])(
    "is drawn before the state's child starts, with %s set up first",
    (first) => {
      const { fsm, child, calls, log } = recorded();
      const draw = () => calls.push('draw');
      const setUp = [() => nest(fsm, 'a', child('x')), () => rules(fsm).after('a', draw, 'b')];
      for (const step of first === 'nest' ? setUp : setUp.reverse()) step();

      fsm.start();

      expect(log()).toBe('+a draw +x');
    },
  );
});

describe('an FSM whose region clear() has dropped', () => {
  function family() {
    const tools = recorded();
    const child = tools.record(createFSM({ initial: 'x' }));
    nest(tools.fsm, 'a', child);
    return { ...tools, child };
  }

  it('runs by itself if it never ran', () => {
    const { fsm, child, log } = family();

    fsm.clear();
    child.update();

    expect(log()).toBe('+x ~x');
  });

  it.each([
    { when: 'next tick', moveOn: (fsm) => fsm.update() },
    { when: 'next change', moveOn: (fsm) => fsm.go('b') },
  ])("exits at the parent's $when, and can then be started", ({ moveOn }) => {
    const { fsm, child, log, start } = family();
    start();

    fsm.clear();
    moveOn(fsm);
    child.update();
    child.start();

    expect(log()).toBe('-x +x');
  });

  it('takes its own children with it', () => {
    const { fsm, child } = family();
    const grandchild = createFSM({ initial: 'y' });
    nest(child, 'x', grandchild);

    fsm.clear();
    child.update(2);

    expect(grandchild.time).toBe(2);
  });

  it('can be nested elsewhere', () => {
    const { fsm, child } = family();
    const other = createFSM({ initial: 'o' });

    fsm.clear();
    nest(other, 'o', child);
    other.update(2);

    expect(child.time).toBe(2);
  });

  it('stays nested while it runs in the region that was dropped', () => {
    const { fsm, child, start } = family();
    start();

    fsm.clear();

    expectMisuse(() => child.update(), 'invalid-nesting', 'is nested');
  });

  it('stays nested if it has been nested again', () => {
    const { fsm, child } = family();

    fsm.clear();
    nest(fsm, 'b', child);
    fsm.go('b');
    fsm.update(2);

    expect(child.time).toBe(2);
    expectMisuse(() => child.update(), 'invalid-nesting', 'is nested');
  });
});

describe('a spawned child whose region was dropped', () => {
  setFlagsFromString('--expose-gc');
  const collectGarbage = runInNewContext('gc');

  it('is freed, however often that happens', async () => {
    const fsm = createFSM({ initial: 'a' });
    const children = [];
    const definition = defineFSM({ initial: 'x' }).on('x', {
      enter: ({ machine }) => void children.push(new WeakRef(machine)),
    });

    for (let round = 0; round < 20; round++) {
      nest(fsm, 'a', definition);
      fsm.update();
      fsm.clear();
    }
    fsm.update();
    await flush();
    collectGarbage();

    expect(children).toHaveLength(20);
    expect(children.filter((child) => child.deref())).toEqual([]);
    expect(fsm.running).toBe(true);
  });
});

describe('exits', () => {
  it('need no tick after clear() on the child', () => {
    const fsm = createFSM({ initial: 'a' });
    const child = createFSM({ initial: 'x' });
    nest(fsm, 'a', child, { exits: { out: 'b' } });
    fsm.start();

    child.clear();
    child.go('out');

    expect(fsm.state).toBe('b');
  });

  it('ignore a key whose value is undefined', () => {
    const fsm = createFSM({ initial: 'a' });
    nest(fsm, 'a', defineFSM({ initial: 'x' }), { exits: { x: undefined } });

    fsm.update();

    expect(activePaths(fsm)).toEqual([['a', 'x']]);
  });
});

describe('childOf', () => {
  it('finds nothing for a definition that is not active', () => {
    const { fsm, child } = recorded();
    const later = child('y');
    nest(fsm, 'a', child('x'));
    nest(fsm, 'b', later);

    fsm.start();

    expect(childOf(fsm, later)).toBeUndefined();
  });
});

describe('a trace', () => {
  it('follows a child that is nested after it began', () => {
    const { fsm, child } = recorded();
    const { entries } = trace(fsm);

    nest(fsm, 'a', child('x'));
    fsm.start();

    expect(entries.at(-1)).toMatchObject({ path: ['a'], to: 'x' });
  });
});

describe('a deep store that subscribes in the middle of a step', () => {
  it('hears of the rest of that step, beside an earlier store', () => {
    const { fsm, child } = recorded();
    const heard = [];
    const listen = () => toStore(fsm, { deep: true }).subscribe(({ state }) => heard.push(state));
    nest(fsm, 'a', child('x'));
    toStore(fsm.start()).subscribe(() => undefined);
    fsm.on('b', { enter: listen }).on('b', { enter: ({ go }) => go('c') });

    fsm.go('b');

    expect(heard).toEqual(['b', 'c']);
  });
});

it('adds no state to a parent when an exit leads to one that cannot be', () => {
  const parent = createFSM({ initial: 'a' });
  const child = defineFSM({ initial: 'x' });

  expectMisuse(() => nest(parent, 'b', child, { exits: { x: {} } }), 'unknown-state', 'an object');

  expect(parent.states).toEqual(['a']);
});

it('lets a subscriber move a machine when it hears that a new one has been restored', () => {
  const fsm = createFSM({ initial: 'a' });
  const unstarted = save(fsm);
  fsm.go('b');
  toStore(fsm).subscribe(({ state }) => state === 'a' && !fsm.running && fsm.go('c'));

  restore(fsm, unstarted);

  expect(fsm.state).toBe('c');
});

it('does not tell a tree listener that an earlier one has just removed', () => {
  const parent = createFSM({ initial: 'a' });
  const heard = [];
  onTreeChange(parent.start(), () => remove());
  const remove = onTreeChange(parent, (paths) => heard.push(paths));

  parent.go('b');

  expect(heard).toEqual([]);
});
