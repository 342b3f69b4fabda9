import { readFileSync } from 'node:fs';
import { createFSM, defineFSM } from 'enum-fsm';
import { activePaths, jump, nest, stateOf } from 'enum-fsm/nest';
import { restore, save } from 'enum-fsm/save';
import { pop, push, stackOf } from 'enum-fsm/stack';
import { scoresOf, strategies } from 'enum-fsm/strategy';
import { cooldown, cooldownLeft } from 'enum-fsm/timing';
import { describe, expect, it } from 'vitest';
import { NAMED_KINDS } from '../kinds.js';
import { expectMisuse } from '../recorder.js';

/** What the compiler makes of a numeric enum with these members. */
const enumOf = (members) =>
  Object.fromEntries(
    members.split(' ').flatMap((name, id) => [
      [name, id],
      [id, name],
    ]),
  );

const byName = (machine) => JSON.parse(JSON.stringify(save(machine)));

function gameOf(outer, inner) {
  const [Game, Legs] = [outer, inner].map(enumOf);
  const game = createFSM({ states: Game, initial: Game.Title });
  const legs = createFSM({ states: Legs, initial: Legs.Stand });
  const bonus = createFSM({ states: Legs, initial: Legs.Stand });
  nest(game, Game.Level, legs);
  nest(game, Game.Bonus, bonus, { history: true });
  cooldown(legs, Legs.Dash, 5);
  return { Game, Legs, game, legs, bonus };
}
const older = () => gameOf('Title Level Bonus Menu', 'Stand Run Dash');
const newer = () => gameOf('Splash Title Shop Level Menu Bonus', 'Crouch Dash Stand Walk Run');

describe('after members are inserted into each enum', () => {
  it('loads a stack, children, history and cooldowns', () => {
    const old = older();
    old.game.go(old.Game.Bonus);
    old.bonus.go(old.Legs.Run);
    old.game.go(old.Game.Level);
    old.legs.go(old.Legs.Dash);
    old.legs.go(old.Legs.Run);
    push(old.game, old.Game.Menu);
    old.legs.go(old.Legs.Stand);
    const { Game, Legs, game, legs } = newer();

    restore(game, byName(old.game));

    expect([stackOf(game), game.previous]).toEqual([[Game.Level, Game.Menu], Game.Level]);
    expect([legs.state, legs.previous, cooldownLeft(legs, Legs.Dash)]).toEqual([
      Legs.Run,
      Legs.Dash,
      5,
    ]);
    pop(game);
    expect(activePaths(game)).toEqual([[Game.Level, Legs.Stand]]);
    game.go(Game.Bonus);
    expect(activePaths(game)).toEqual([[Game.Bonus, Legs.Run]]);
    game.stop();
    expect(game.start().state).toBe(Game.Title);
  });

  it('makes a jump that was on its way into a child that has never run', () => {
    const old = older();
    let snapshot;
    old.legs.on(old.Legs.Stand, (visit) => {
      jump(visit, stateOf(old.bonus, old.Legs.Dash));
      snapshot = byName(old.game);
    });
    old.game.go(old.Game.Level);
    const { Game, Legs, game } = newer();

    restore(game, snapshot);

    expect(activePaths(game)).toEqual([[Game.Bonus, Legs.Dash]]);
  });

  it("keeps each strategy's figures", () => {
    const [old, fresh] = ['Eat Rest', 'Rest Play Eat'].map(enumOf).map((states) => {
      const fsm = createFSM({ states, initial: states.Eat });
      strategies(fsm, { [states.Eat]: () => 0.9, [states.Rest]: () => 0.1 });
      return fsm;
    });
    old.update();

    restore(fresh, byName(old));

    expect(scoresOf(fresh).map(({ state, score }) => [state, score])).toEqual([
      [0, 0.1],
      [2, 0.9],
    ]);
  });

  it('leaves the snapshot as it was, so that it loads again', () => {
    const snapshot = byName(older().game.start());
    const { Game, game } = newer();

    restore(game, snapshot);
    restore(game, snapshot);

    expect(game.state).toBe(Game.Title);
  });
});

// Users keep snapshots, so these files must load in every later release. Never edit one.
describe('a stored snapshot of the older enums', () => {
  function load(name) {
    const file = new URL(`../fixtures/snapshots/v1-names/${name}.json`, import.meta.url);
    const fresh = newer();
    restore(fresh.game, JSON.parse(readFileSync(file, 'utf8')));
    return fresh;
  }

  it('gives each machine of a tree its states by name', () => {
    const { Game, Legs, game, legs } = load('tree');

    expect(stackOf(game)).toEqual([Game.Level, Game.Menu]);
    expect([legs.state, cooldownLeft(legs, Legs.Dash)]).toEqual([Legs.Run, 5]);
    pop(game);
    expect(legs.state).toBe(Legs.Stand);
    game.go(Game.Bonus);
    expect(activePaths(game)).toEqual([[Game.Bonus, Legs.Run]]);
  });

  it('follows the names in the route of a jump', () => {
    const { Game, Legs, game } = load('jump');

    expect(activePaths(game)).toEqual([[Game.Bonus, Legs.Dash]]);
  });
});

describe('a name that is gone', () => {
  const machineOf = (members) => createFSM({ states: enumOf(members), initial: 0 });
  const snapshot = byName(machineOf('Idle Dead Run').start(1));

  it('loads under the new name that it is given', () => {
    const fsm = machineOf('Idle Run Deceased');

    restore(fsm, snapshot, { renamed: { Dead: 'Deceased' } });

    expect(fsm.state).toBe(2);
  });

  it('is not guessed from the table of names in version 1 either', () => {
    const visit = { state: 1, from: null, time: 0, children: [], details: null };
    const old = { ...snapshot, version: 1, origin: 0, visit, names: { Idle: 0, Asleep: 1 } };
    const fsm = machineOf('Idle Exploding Dozing');

    expectMisuse(() => restore(fsm, old), 'invalid-snapshot', 'cannot restore "Asleep"');
    restore(fsm, old, { renamed: { Asleep: 'Dozing' } });

    expect(fsm.state).toBe(2);
  });

  it.each(['Idle Run', 'Idle', 'Idle Exploding Run'])('is refused by the enum "%s"', (members) => {
    expectMisuse(
      () => restore(machineOf(members), snapshot),
      'invalid-snapshot',
      '"Dead": the machine has no such state',
    );
  });

  it('does not matter if the snapshot does not use it', () => {
    const fsm = machineOf('Dead Idle');

    restore(fsm, snapshot);

    expect(fsm.state).toBe(0);
  });
});

it.each(NAMED_KINDS)('saves $kind by name', ({ Idle, Fall, options }) => {
  const definition = defineFSM({ initial: Idle, ...options });
  const copy = definition.spawn();

  restore(copy, byName(definition.spawn().start(Fall)));

  expect(copy.state).toBe(Fall);
});

it('takes the names of a const enum from an object', () => {
  const copy = createFSM({ states: { Dead: 0, Idle: 1 } });

  restore(copy, byName(createFSM({ states: { Idle: 0, Dead: 1 } }).start(1)));

  expect(copy.state).toBe(0);
});

it.each([{}, { states: [0, 1] }])('is an error for numbers with the options %j', (options) => {
  expectMisuse(
    () => byName(createFSM({ initial: 0, ...options })),
    'invalid-argument',
    /the state 0, which has no name.*for a const enum/,
  );
});

it.each([[], { Idle: '0' }, 'Idle'].map((names) => ({ names })))(
  'refuses the names $names',
  ({ names }) => {
    const { game } = older();

    expectMisuse(
      () => restore(game, { ...byName(game), names }),
      'invalid-snapshot',
      'snapshot.names',
    );
  },
);

it('is an error for a number whose name is also a state', () => {
  const fsm = createFSM({ states: { A: 0, B: 'A' }, initial: 0 });

  expectMisuse(() => save(fsm), 'invalid-argument', 'no name of its own');
});
