// Growth is counted here, in objects and in items searched. The benchmark times it.
import { createFSM, defineFSM } from 'enum-fsm';
import { loadChart } from 'enum-fsm/chart';
import { nest } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { restore, save } from 'enum-fsm/save';
import { push } from 'enum-fsm/stack';
import { strategies } from 'enum-fsm/strategy';
import { cooldown, fastForward, realtime } from 'enum-fsm/timing';
import { expect, it } from 'vitest';

const range = (length) => Array.from({ length }, (_, index) => index);

/** How many objects can be reached from one, other than through closures. */
function objectsIn(root) {
  const found = new Set([root]);
  for (const object of found) {
    const entries = object instanceof Map || object instanceof Set ? [...object].flat() : [];
    for (const value of [...Object.values(object), ...entries])
      if (value && typeof value === 'object') found.add(value);
  }
  return found.size;
}

/** The summed lengths of the arrays that an action searches. */
function itemsSearchedBy(action) {
  const originals = ['includes', 'indexOf', 'filter', 'find'].map((name) => [name, [][name]]);
  let items = 0;
  for (const [name, original] of originals)
    Array.prototype[name] = function (...args) {
      items += this.length;
      return original.apply(this, args);
    };
  try {
    action();
  } finally {
    for (const [name, original] of originals) Array.prototype[name] = original;
  }
  return items;
}

it('keeps memory in proportion to a ring of jumps into children', () => {
  const [few, many] = [20, 200].map((size) => {
    const children = [{ initial: 'x', states: { x: {}, y: {} } }];
    const states = Object.fromEntries(
      range(size).map((index) => [
        `s${index}`,
        { children, rules: [{ event: 'next', to: `s${(index + 1) % size}/y` }] },
      ]),
    );
    const fsm = createFSM();
    loadChart(fsm, { version: 1, initial: 's0', states });
    for (let step = 0; step < size; step++) send(fsm, 'next');
    return objectsIn(fsm);
  });

  expect(many / few).toBeLessThan(11);
});

const AGEING = {
  'a reload of a rule that leads to a path'(fsm) {
    const b = { children: [{ initial: 'x', states: { x: {}, y: {} } }] };
    const a = { rules: [{ when: 'never', to: 'b/y' }] };
    loadChart(fsm, { version: 1, states: { a, b } }, { inputs: { never: () => false } });
  },
  'clear() and new timers'(fsm) {
    rules(fsm.clear())
      .after('a', 0, () => undefined)
      .after('a', () => 1e9, 'b');
  },
  'a wildcard that off takes from all its states'(fsm) {
    rules(fsm)
      .onEvent({ except: ['b'] }, 'e', 'b')
      .off({ except: ['b'] }, 'e');
  },
  'clear() and new strategies'(fsm) {
    strategies(fsm.clear(), { a: () => 1, b: () => 0 });
  },
};

it.each(Object.entries(AGEING))('keeps nothing of %s, in one long visit', (_, edit) => {
  const [few, many] = [10, 100].map((count) => {
    const fsm = createFSM({ initial: 'a' });
    for (let round = 0; round < count; round++) {
      edit(fsm);
      fsm.update();
    }
    return objectsIn(fsm);
  });

  expect(many).toBeLessThanOrEqual(few + 5);
});

it('lets go of the cooldowns that are over', () => {
  const fsm = createFSM({ initial: 0, states: range(100) });
  cooldown(fsm, range(100), 1);
  const objectsAfterVisiting = (states) => {
    for (const state of states) fsm.go(state);
    for (let tick = 0; tick < 5; tick++) fsm.update(1);
    return objectsIn(fsm);
  };

  expect(objectsAfterVisiting([1])).toBe(objectsAfterVisiting(range(100)));
});

it('works in proportion to the number of regions', () => {
  const [few, many] = [20, 200].map((size) =>
    itemsSearchedBy(() => {
      const fsm = createFSM({ initial: 'a' });
      for (let index = 0; index < size; index++) nest(fsm, 'a', defineFSM({ initial: 'x' }));
      fsm.update();
      send(fsm, 'e');
      restore(fsm, save(fsm));
      fsm.stop();
    }),
  );

  expect(many / few).toBeLessThan(11);
});

it('saves idle regions in proportion to their number', () => {
  const [few, many] = [20, 200].map((size) => {
    const fsm = createFSM({ initial: 'a' });
    for (let index = 0; index < size; index++) nest(fsm, 'a', defineFSM({ initial: 'x' }));
    fsm.go('b');
    return JSON.stringify(save(fsm)).length;
  });

  expect(many / few).toBeLessThan(11);
});

it.each([1, 2])('restores a stack by name in proportion to its depth, in version %i', (version) => {
  const [few, many] = [120, 1200].map((size) => {
    const names = Object.fromEntries(range(size).map((id) => [`s${id}`, id]));
    let reads = 0;
    const counted = (object) => new Proxy(object, { get: (all, key) => (reads++, all[key]) });
    const fsm = createFSM({ states: counted(names), initial: 0 });
    for (const id of range(size)) push(fsm, id);
    const snapshot = save(fsm);
    if (version === 1) {
      Object.assign(snapshot, { version, names: counted(names) });
      for (const visit of snapshot.details.stack) visit.state = names[visit.state];
    }
    reads = 0;
    return stepsOf(() => restore(fsm, snapshot)) + reads;
  });

  expect(many / few).toBeLessThan(11);
});

/** How often an action looks into a `Map` or a `Set`, walks one, or reads an item of an array. */
function stepsOf(action) {
  const iterators = [[], new Map()].map((list) => Object.getPrototypeOf(list.values()));
  const methods = [
    ...iterators.map((prototype) => [prototype, 'next']),
    [Set.prototype, 'has'],
    [Map.prototype, 'get'],
  ].map(([owner, name]) => ({ owner, name, original: owner[name] }));
  let steps = 0;
  methods.forEach(({ owner, name, original }) => {
    owner[name] = function (key) {
      steps++;
      return original.call(this, key);
    };
  });
  try {
    return itemsSearchedBy(action) + steps;
  } finally {
    methods.forEach(({ owner, name, original }) => (owner[name] = original));
  }
}

/** Each makes a machine of a size, and returns the work that is counted. */
const LINEAR = {
  'a change under realtime into many regions'(size) {
    const fsm = createFSM({ initial: 'a' });
    for (let index = 0; index < size; index++) nest(fsm, 'b', defineFSM({ initial: 'x' }));
    const cancel = realtime(fsm);
    return () => (fsm.go('b'), cancel());
  },
  'a leap over many timers of one state'(size) {
    const fsm = createFSM({ initial: 'a' });
    for (const delay of range(size)) rules(fsm).after('a', delay, () => undefined);
    return () => fastForward(fsm, size);
  },
  'off on each of many states'(size) {
    const table = rules(createFSM());
    for (const state of range(size)) table.after(state, 1, 0);
    return () => range(size).forEach((state) => table.off(state));
  },
  'a tour of states with long cooldowns'(size) {
    const fsm = createFSM({ initial: 0, states: range(size) });
    cooldown(fsm, range(size), 1e6);
    return () => range(size).forEach((state) => (fsm.go(state), fsm.update()));
  },
};

it.each(Object.entries(LINEAR))('works in proportion to %s', (_, prepare) => {
  const [few, many] = [100, 1000].map((size) => stepsOf(prepare(size)));

  expect(many / few).toBeLessThan(15);
});
