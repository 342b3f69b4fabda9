import { readFileSync } from 'node:fs';
import { createFSM, defineFSM } from 'enum-fsm';
import { jump, stateOf } from 'enum-fsm/nest';
import { rules } from 'enum-fsm/rules';
import { restore, save } from 'enum-fsm/save';
import { pop, push } from 'enum-fsm/stack';
import { describe, expect, it } from 'vitest';
import { CALM_TO_RIGHT, bossTree } from '../nest/boss.js';
import { expectMisuse, gate } from '../recorder.js';

const DEEP = { moves: { history: 'deep' } };

// Users keep snapshots, so these files must load in every later release. Never edit one.
const fixture = (name) =>
  JSON.parse(
    readFileSync(new URL(`../fixtures/snapshots/v1-jumps/${name}.json`, import.meta.url), 'utf8'),
  );

/** A fresh tree, restored from a snapshot that has been through JSON. */
function restored(snapshot, options = DEEP) {
  const tree = bossTree(options);
  restore(tree.boss, JSON.parse(JSON.stringify(snapshot)));
  return tree;
}

/** Saves the boss the first time that a machine tells of this state. */
function saveOn(boss, machine, state) {
  const taken = { snapshot: undefined };
  machine.onChange((to) => {
    if (to === state) taken.snapshot ??= save(boss);
  });
  return taken;
}

/** Each makes a snapshot in which `right`, with the data 7, is still to come. */
const SCENES = [
  {
    name: 'exiting',
    scene({ boss, legs, blows }) {
      legs.on('walk', { exit: gate().hook });
      jump(boss, stateOf(blows, 'right'), 7);
      return save(boss);
    },
    goOn: () => undefined,
    calls: '+rage +combo +right +roar',
  },
  {
    name: 'accepted',
    scene({ boss, legs, blows }) {
      let snapshot;
      legs.on('walk', {
        update(visit) {
          jump(visit, stateOf(blows, 'right'), 7);
          snapshot = save(boss);
        },
      });
      boss.update();
      return snapshot;
    },
    goOn: () => undefined,
    calls: CALM_TO_RIGHT,
  },
  {
    name: 'paused',
    scene({ boss, blows, visitTo }) {
      push(boss, 'menu');
      jump(visitTo('walk'), stateOf(blows, 'right'), 7);
      return save(boss);
    },
    goOn: (boss) => pop(boss),
    calls: `-menu ${CALM_TO_RIGHT}`,
  },
  {
    name: 'resuming',
    scene({ boss, blows }) {
      boss.on('menu', { exit: gate().hook }).go('rage');
      push(boss, 'menu');
      jump(boss, stateOf(blows, 'right'), 7);
      return save(boss);
    },
    goOn: () => undefined,
    calls: '-slam +combo +right',
  },
  {
    name: 'deep-history',
    scene({ boss, blows }) {
      jump(boss, stateOf(blows, 'right'), 7);
      boss.go('menu');
      return save(boss);
    },
    goOn: (boss) => boss.go('rage'),
    calls: '-menu +rage +combo +right +roar',
  },
  {
    name: 'recalling',
    scene({ boss, moves, blows }) {
      let snapshot;
      jump(boss, stateOf(blows, 'right'), 7);
      boss.go('menu');
      moves.on('combo', () => void (snapshot = save(boss)));
      boss.go('rage');
      return snapshot;
    },
    goOn: (boss) => boss.update(),
    calls: '~rage +roar +right ~combo ~right ~roar',
  },
];

describe.each(SCENES)('the snapshot $name', ({ name, scene, goOn, calls }) => {
  it.each([
    { children: 'definitions', make: defineFSM },
    { children: 'FSMs', make: createFSM },
  ])('goes the rest of the way, among $children', ({ make }) => {
    const original = bossTree({ ...DEEP, make });
    original.start();
    const { boss, log, visitTo } = restored(scene(original), { ...DEEP, make });

    goOn(boss);

    expect(log()).toBe(calls);
    expect(visitTo('right').data).toBe(7);
  });

  it('loads from its file', () => {
    const { boss, log, visitTo } = restored(fixture(name));

    goOn(boss);

    expect(log()).toBe(calls);
    expect(visitTo('right').data).toBe(7);
  });
});

describe('a snapshot of a jump', () => {
  it('keeps the way into a later region, if a listener of an earlier one takes it', () => {
    const { boss, moves, voice, start } = bossTree({ make: createFSM });
    const taken = saveOn(boss, moves, 'slam');
    start();
    jump(boss, stateOf(voice, 'pant'));
    const copy = restored(taken.snapshot, { make: createFSM });

    copy.boss.update();

    expect(copy.paths()).toEqual(['rage/slam', 'rage/pant']);
  });

  it('holds no route once the jump has arrived', () => {
    const { boss, blows, start } = bossTree();
    const taken = saveOn(boss, boss, 'rage');
    start();

    jump(boss, stateOf(blows, 'right'));

    expect(JSON.stringify(taken.snapshot)).not.toContain('route');
    expect(restored(taken.snapshot).paths()).toEqual(['rage/combo/right', 'rage/roar']);
  });

  it("keeps a timer's lateness for the target", () => {
    const [original, copy] = [bossTree(), bossTree()];
    for (const { legs, blows } of [original, copy]) {
      rules(legs).after('walk', 0.75, stateOf(blows, 'right'));
      rules(blows).after('right', 1.25, 'left');
    }
    original.legs.on('walk', { exit: gate().hook });
    original.boss.update();
    restore(copy.boss, save(original.boss));

    copy.boss.update();

    expect(copy.paths()).toEqual(['rage/combo/left', 'rage/roar']);
  });

  it('does not let a timer fire again whose source has stayed', () => {
    const [original, copy] = [bossTree(), bossTree()];
    for (const { boss, legs } of [original, copy])
      rules(boss).after('calm', 1, stateOf(legs, 'run'));
    original.boss.update();
    jump(original.boss, stateOf(original.legs, 'walk'));
    restore(copy.boss, save(original.boss));

    copy.boss.update();

    expect(copy.paths()).toEqual(['calm/walk', 'calm/rest']);
  });
});

describe('a bad route', () => {
  const changeIn = (snapshot) => snapshot.visit.children[0].visit.details.waiting[0];

  it.each([
    { edit: (change) => (change.up = 2), message: /on its way to "rage"/ },
    { edit: (change) => (change.up = 0.5), message: /\.up must be a whole number/ },
    { edit: (change) => (change.up = '1'), message: /\.up must be a whole number/ },
    { edit: (change) => (change.own = false), message: /on its way to "rage"/ },
    { edit: (change) => (change.state = 'walk'), message: /on its way to "walk"/ },
    { edit: (change) => (change.route = {}), message: /\.route must be an array/ },
    { edit: ({ route }) => (route[0] = null), message: /route\[0\] must be an object/ },
    { edit: ({ route }) => (route[0].region = 2), message: /which is no longer there/ },
    { edit: ({ route }) => (route[0].state = 'slam'), message: /which is no longer there/ },
    { edit: ({ route }) => (route[1].state = 'up'), message: /on its way to "up"/ },
    { edit: ({ route }) => (route[1].carry = -1), message: /carry must be a number of 0 or more/ },
    { edit: ({ route }) => (route[1].via = 1), message: /unknown key "via"/ },
  ])('is refused whole, with $message', ({ edit, message }) => {
    const { boss, start, log } = bossTree();
    const snapshot = fixture('accepted');
    edit(changeIn(snapshot));
    start('rage');
    const before = save(boss);

    expectMisuse(() => restore(boss, snapshot, { enter: true }), 'invalid-snapshot', message);

    expect(save(boss)).toEqual(before);
    expect(log()).toBe('');
  });
});
