import { createFSM } from 'enum-fsm';
import { task } from 'enum-fsm/async';
import { activePaths, nest } from 'enum-fsm/nest';
import { rules } from 'enum-fsm/rules';
import { restore } from 'enum-fsm/save';
import { sequence } from 'enum-fsm/sequence';
import { pop, push, stackOf } from 'enum-fsm/stack';
import { scoresOf, strategies } from 'enum-fsm/strategy';
import { cooldown, cooldownLeft } from 'enum-fsm/timing';
import { describe, expect, it } from 'vitest';
import { recorder, ticks } from '../../recorder.js';
import { expectRefusal, forever, onDisk } from './on-disk.js';

/** A machine of these states, which begins in the first. */
const machineOf = (name, states) =>
  createFSM({ name, states: states.split(' '), initial: states.split(' ')[0] });

const dataOf = (machine) => machine.dataIn(machine.state);

describe('renamed', () => {
  const renamed = { Asleep: 'Dozing' };

  function savedAsleep() {
    const guard = machineOf('guard', 'Idle Asleep');
    guard.go('Asleep', { dream: 'sheep' });
    guard.update(2);
    return onDisk(guard);
  }

  it('is what a refusal suggests for a state that is gone', () => {
    expectRefusal(machineOf('guard', 'Idle Dozing'), savedAsleep(), [
      'guard',
      'Asleep',
      'renamed',
      'restart',
    ]);
  });

  it('keeps the time and data of the visit, and runs no hook', () => {
    const { record, log } = recorder();
    const guard = record(machineOf('guard', 'Idle Dozing'));

    restore(guard, savedAsleep(), { renamed });

    expect([guard.state, guard.time, dataOf(guard), log()]).toEqual([
      'Dozing',
      2,
      { dream: 'sheep' },
      '',
    ]);
  });

  it('goes by name for numeric states, and nothing is guessed from a number', () => {
    const guard = createFSM({ states: { Idle: 0, Asleep: 1 } }).start(1);
    const patched = createFSM({ name: 'guard', states: { Idle: 0, Exploding: 1, Dozing: 2 } });
    expectRefusal(patched, onDisk(guard), ['guard', 'Asleep', 'renamed']);

    restore(patched, onDisk(guard), { renamed });

    expect(patched.state).toBe(2);
  });

  it('does not apply in a machine that still has the old name', () => {
    const guard = machineOf('guard', 'Idle Dozing Asleep');

    restore(guard, savedAsleep(), { renamed });

    expect(guard.state).toBe('Asleep');
  });

  it('does not apply in a machine that lacks the new name', () => {
    expectRefusal(machineOf('guard', 'Idle Alert'), savedAsleep(), ['guard', 'Asleep'], {
      renamed,
    });
  });

  it('can stay in the code when the saves have caught up', () => {
    const [guard, copy] = [machineOf('guard', 'Idle Dozing'), machineOf('guard', 'Idle Dozing')];
    restore(guard, savedAsleep(), { renamed });

    restore(copy, onDisk(guard), { renamed: { ...renamed, Unknown: 'Unheard' } });

    expect(onDisk(copy)).toEqual(onDisk(guard));
  });

  it('leaves the snapshot as it was', () => {
    const snapshot = savedAsleep();

    restore(machineOf('guard', 'Idle Dozing'), snapshot, { renamed });

    expect(snapshot).toEqual(savedAsleep());
  });

  it('is judged for each machine of a tree', () => {
    const make = (outer, dog, cat) => {
      const house = machineOf('house', outer);
      nest(house, outer, machineOf('dog', dog));
      nest(house, outer, machineOf('cat', cat));
      return house;
    };
    const house = make('Dozing', 'Awake Dozing', 'Dozing Asleep');

    restore(house, onDisk(make('Asleep', 'Asleep', 'Asleep').start()), { renamed });

    expect(activePaths(house)).toEqual([
      ['Dozing', 'Dozing'],
      ['Dozing', 'Asleep'],
    ]);
  });

  it('follows a paused state, and the from of the one above it', () => {
    const guard = machineOf('guard', 'Idle Asleep Menu');
    guard.go('Asleep', 'sheep');
    push(guard, 'Menu');
    const patched = machineOf('guard', 'Idle Dozing Menu');

    restore(patched, onDisk(guard), { renamed });

    expect([stackOf(patched), patched.previous]).toEqual([['Dozing', 'Menu'], 'Dozing']);
    pop(patched);
    expect(dataOf(patched)).toBe('sheep');
  });

  it('follows history, both in the child and in the state that holds it', () => {
    const make = (name) => {
      const [guard, dream] = [
        machineOf('guard', `Idle ${name}`),
        machineOf('dream', `Awake ${name}`),
      ];
      nest(guard, name, dream, { history: true });
      return { guard, dream };
    };
    const { guard, dream } = make('Asleep');
    guard.go('Asleep');
    dream.go('Asleep', 'sheep');
    guard.go('Idle');
    const patched = make('Dozing');

    restore(patched.guard, onDisk(guard), { renamed });
    patched.guard.go('Dozing');

    expect([patched.dream.state, dataOf(patched.dream)]).toEqual(['Dozing', 'sheep']);
  });

  it('follows a cooldown and a weight', () => {
    const make = (name) => {
      const guard = createFSM({ states: ['Idle', name], initial: 'Idle', context: { rest: 1 } });
      cooldown(guard, name, 5);
      strategies(guard, { [name]: { score: () => 0, feedback: ({ context }) => context.rest } });
      return guard;
    };
    const [guard, patched] = [make('Asleep'), make('Dozing')];
    guard.go('Asleep');
    guard.context.rest = 0.5;
    guard.go('Idle');

    restore(patched, onDisk(guard), { renamed });

    expect([cooldownLeft(patched, 'Dozing'), scoresOf(patched)[0].weight]).toEqual([5, 0.5]);
  });

  it('follows a change that was accepted but not yet made', () => {
    const guard = machineOf('guard', 'Idle Asleep');
    let snapshot;
    guard.on('Idle', {
      update: (visit) => void (visit.go('Asleep', 'sheep'), (snapshot = onDisk(guard))),
    });
    guard.update(1);
    const patched = machineOf('guard', 'Idle Dozing');

    restore(patched, snapshot, { renamed });

    expect([patched.state, dataOf(patched)]).toEqual(['Dozing', 'sheep']);
  });

  it.each([
    ['a timer', (fsm, to, delay) => rules(fsm).after('Idle', () => delay, to), ['Dozing']],
    [
      'a sequence',
      (fsm, to, delay) =>
        sequence(fsm, 'Idle')
          .wait(() => delay)
          .go(to),
      ['Dozing'],
    ],
    ['a task', (fsm, to) => task(fsm, 'Idle', forever, { done: to }), ['Idle']],
    [
      'a region',
      (fsm, initial) => nest(fsm, 'Idle', machineOf(undefined, initial)),
      ['Idle', 'Dozing'],
    ],
  ])('lets %s be recognised by a renamed state, beside a new one', (_, add, path) => {
    const [guard, patched] = [
      machineOf('guard', 'Idle Asleep'),
      machineOf('guard', 'Idle Dozing Alert'),
    ];
    add(guard, 'Asleep', 5);
    add(patched, 'Alert', 20);
    add(patched, 'Dozing', 20);
    guard.update(1);

    restore(patched, onDisk(guard), { renamed });
    ticks(patched, 4);

    expect(activePaths(patched).at(-1)).toEqual(path);
  });
});

describe('restart', () => {
  const restart = true;

  /** A game in `level`, whose regions are `hero` and `foe`. The hero has a `sword` while in `run`. */
  function makeGame({ misfitIn, heroStates = 'stand run', gameStates = 'title level menu' } = {}) {
    const { calls, say, log } = recorder();
    const machines = {
      game: machineOf('game', gameStates),
      hero: machineOf('hero', heroStates),
      sword: machineOf('sword', 'sheathed drawn'),
      foe: machineOf('foe', 'lurk chase'),
    };
    const { game, hero, sword, foe } = machines;
    for (const [name, machine] of Object.entries(machines)) {
      machine.on('*', { enter: ({ state }) => void calls.push(`+${state}`) });
      const state = { game: 'level', hero: 'run', sword: 'drawn', foe: 'chase' }[name];
      if (machine.states.includes(state))
        rules(machine).after(state, 1, say(`${name} pays`), {
          label: name === misfitIn ? 'prize' : 'reward',
        });
    }
    if (game.states.includes('level')) for (const child of [hero, foe]) nest(game, 'level', child);
    if (hero.states.includes('run')) nest(hero, 'run', sword);
    return { ...machines, log };
  }

  function savedGame({ isPaused = false } = {}) {
    const { game, hero, sword, foe } = makeGame();
    game.go('level', { number: 3 });
    hero.go('run', { speed: 2 });
    sword.go('drawn');
    foe.go('chase');
    ticks(game, 2);
    if (isPaused) {
      push(game, 'menu', 'options');
      game.update(4);
    }
    return onDisk(game);
  }

  it('changes nothing where all fits', () => {
    const { game, log } = makeGame();

    restore(game, savedGame(), { restart });

    expect([onDisk(game), log()]).toEqual([savedGame(), '']);
  });

  it('is what a refusal suggests for a misfit, whose machine and state it names', () => {
    expectRefusal(makeGame({ misfitIn: 'hero' }).game, savedGame(), [
      'hero',
      'run',
      'reward',
      'restart',
    ]);
  });

  it('enters a state with a misfit afresh, with its data', () => {
    const { game, log } = makeGame({ misfitIn: 'game' });

    restore(game, savedGame(), { restart });

    expect([game.state, game.time, dataOf(game)]).toEqual(['level', 0, { number: 3 }]);
    expect(log()).toBe('+level +stand +lurk');
    game.update(1);
    expect(log()).toBe('game pays');
  });

  it('lets the parent and the other regions of that state go on as saved', () => {
    const { game, hero, foe, log } = makeGame({ misfitIn: 'hero' });

    restore(game, savedGame(), { restart });

    expect([hero.state, hero.time, dataOf(hero)]).toEqual(['run', 0, { speed: 2 }]);
    expect([game.time, foe.state, foe.time]).toEqual([2, 'chase', 2]);
    game.update(1);
    expect(log()).toBe('+run +sheathed hero pays');
  });

  it('enters each state once, with enter too', () => {
    const { game, log } = makeGame({ misfitIn: 'hero' });

    restore(game, savedGame(), { restart, enter: true });
    game.update(0);

    expect(log().split(' ').sort()).toEqual(['+chase', '+level', '+run', '+sheathed']);
  });

  it('starts a child whose state is gone as usual', () => {
    const { game, hero, foe, log } = makeGame({ heroStates: 'stand walk' });

    restore(game, savedGame(), { restart });
    game.update(0);

    expect([hero.state, dataOf(hero), log()]).toEqual(['stand', undefined, '+stand']);
    expect([game.time, foe.state, foe.time]).toEqual([2, 'chase', 2]);
  });

  it('starts such a child by its entry', () => {
    const make = (states, options) => {
      const game = machineOf('game', 'level');
      nest(game, 'level', machineOf('hero', states), options);
      return game;
    };
    const game = make('stand walk', { entry: () => 'walk' });

    restore(game, onDisk(make('run').start()), { restart });
    game.update(0);

    expect(activePaths(game)).toEqual([['level', 'walk']]);
  });

  it('starts a root whose state is gone as usual', () => {
    const { game, log } = makeGame({ gameStates: 'title world' });

    restore(game, savedGame(), { restart });

    expect([game.state, dataOf(game), log()]).toEqual(['title', undefined, '+title']);
  });

  it('starts such a root in its initial state when an older snapshot has that number for another', () => {
    const visit = { state: 1, from: 0, time: 0, children: [], details: null };
    const names = { Idle: 0, Asleep: 1 };
    const snapshot = {
      version: 1,
      dt: 0,
      status: 'running',
      origin: 0,
      names,
      visit,
      details: null,
    };
    const guard = createFSM({ states: { Spawning: 0, Idle: 1 }, initial: 0 });

    restore(guard, snapshot, { restart });

    expect(guard.state).toBe(0);
  });

  it('keeps the cooldowns of a machine whose state is entered afresh', () => {
    const make = () => {
      const hero = machineOf('hero', 'dash run');
      cooldown(hero, 'dash', 5);
      return hero;
    };
    const [hero, patched] = [make(), make()];
    sequence(hero, 'run').wait(9);
    hero.go('run');
    hero.update(2);

    restore(patched, onDisk(hero), { restart });

    expect([patched.state, patched.time, cooldownLeft(patched, 'dash')]).toEqual(['run', 0, 3]);
  });

  it('runs the tasks and hooks of that state once each', () => {
    const { calls, say, log } = recorder();
    const make = () => {
      const fsm = machineOf('game', 'loading ready').on('loading', { enter: say('hook') });
      task(fsm, 'loading', () => (calls.push('task'), forever()), { done: 'ready' });
      return fsm;
    };
    const [game, patched] = [make(), make()];
    sequence(game, 'loading').wait(9);
    game.update(1);
    log();

    restore(patched, onDisk(game), { restart });
    patched.update(1);

    expect(log()).toBe('hook task');
  });

  it('enters a paused state with a misfit afresh, and keeps the state above it', () => {
    const { game, log } = makeGame({ misfitIn: 'game' });

    restore(game, savedGame({ isPaused: true }), { restart });

    expect([stackOf(game), game.time, dataOf(game)]).toEqual([['level', 'menu'], 4, 'options']);
    game.update(5);
    pop(game);
    expect([game.time, dataOf(game)]).toEqual([0, { number: 3 }]);
    game.update(1);
    expect(log()).toBe('+level +stand +lurk game pays');
  });

  it('keeps a child that it enters afresh paused with its parent', () => {
    const { game, hero, foe, log } = makeGame({ misfitIn: 'hero' });

    restore(game, savedGame({ isPaused: true }), { restart });
    game.update(5);
    pop(game);
    game.update(1);

    expect([hero.state, hero.time, foe.time, log()]).toEqual([
      'run',
      1,
      3,
      '+run +sheathed hero pays',
    ]);
  });

  it('keeps the stack under a state with a misfit', () => {
    const original = makeGame();
    original.game.start().update(4);
    push(original.game, 'level');
    original.game.update(2);
    const { game } = makeGame({ misfitIn: 'game' });

    restore(game, onDisk(original.game), { restart });

    expect([stackOf(game), game.time]).toEqual([['title', 'level'], 0]);
    pop(game);
    expect(game.time).toBe(4);
  });

  it.each([
    ['top', 'title level'],
    ['bottom', 'title menu'],
  ])('loads a stack whose %s is gone, into states that exist', (_, gameStates) => {
    const { game } = makeGame({ gameStates });
    expectRefusal(game, savedGame({ isPaused: true }), ['game', 'restart']);

    restore(game, savedGame({ isPaused: true }), { restart });

    expect(stackOf(game)).not.toEqual([]);
    expect(game.states).toEqual(expect.arrayContaining(stackOf(game)));
  });

  it('comes after renamed', () => {
    const { game, hero } = makeGame({ heroStates: 'stand sprint' });

    restore(game, savedGame(), { restart, renamed: { run: 'sprint' } });

    expect([hero.state, hero.time, dataOf(hero)]).toEqual(['sprint', 0, { speed: 2 }]);
  });

  it('does not excuse a malformed snapshot', () => {
    const snapshot = savedGame();
    snapshot.visit.time = 'soon';

    expect(() => restore(makeGame().game, snapshot, { restart })).toThrow(/time/);
  });
});

describe('restart, for a root whose state is gone', () => {
  function restartedWith(options) {
    const door = createFSM({ states: ['shut', 'ajar', 'open'] }).start('shut', 'locked');
    door.go('ajar');
    const patched = createFSM(options);
    restore(patched, onDisk(door), { restart: true });
    return patched;
  }

  it.each([undefined, 'shut'])(
    'begins where it began, with that data, if initial is %s',
    (initial) => {
      const door = restartedWith({ states: ['shut', 'open'], initial });

      expect([door.running, door.state, dataOf(door)]).toEqual([true, 'shut', 'locked']);
    },
  );

  it('does not give that data to another initial state', () => {
    const door = restartedWith({ states: ['shut', 'open'], initial: 'open' });

    expect([door.running, door.state, dataOf(door)]).toEqual([true, 'open', undefined]);
  });

  it('waits for start if it has nowhere to begin', () => {
    const door = restartedWith({ states: ['open'] });

    expect([door.running, onDisk(door).status]).toEqual([false, 'new']);
    expect(door.start('open').state).toBe('open');
  });
});

it('begins again in the saved state when its origin is gone, and it has no initial', () => {
  const door = createFSM({ states: ['shut', 'open'] }).start('shut', 'locked');
  door.go('open');
  const patched = createFSM({ states: ['open'] });

  restore(patched, onDisk(door));
  patched.stop();

  expect([patched.start().state, dataOf(patched)]).toEqual(['open', undefined]);
});

it('follows a renamed target whose name needs escapes', () => {
  const make = (...targets) => {
    const fsm = createFSM({ initial: 'a' });
    for (const [delay, to] of targets) rules(fsm).after('a', () => delay, to);
    return fsm;
  };
  const fsm = make([3, 'say "hi"'], [9, 'b']);
  const patched = make([20, 'b'], [20, 'greet']);
  fsm.update(1);

  restore(patched, onDisk(fsm), { renamed: { 'say "hi"': 'greet' } });
  patched.update(2);

  expect(patched.state).toBe('greet');
});
