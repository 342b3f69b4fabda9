// Users keep snapshots, so these files must load in every later release. Never edit one.
import { readFileSync } from 'node:fs';
import { createFSM, defineFSM } from 'enum-fsm';
import { activePaths, nest } from 'enum-fsm/nest';
import { rules } from 'enum-fsm/rules';
import { restore } from 'enum-fsm/save';
import { pop, stackOf } from 'enum-fsm/stack';
import { scoresOf, strategies } from 'enum-fsm/strategy';
import { buffer, cooldown, cooldownLeft } from 'enum-fsm/timing';
import { expect, it } from 'vitest';
import { recorder, visits } from '../recorder.js';

function load(name) {
  const { log, say, record } = recorder();
  const fsm = record(
    createFSM({ initial: 'idle', states: ['idle', 'aim', 'dash', 'air', 'menu', 'hunt', 'rest'] }),
  );
  const all = visits(fsm.on('*', { update: (visit) => all.push(visit) }));
  rules(fsm)
    .after('aim', 1, say('early'))
    .after('aim', 3, say('late'))
    .after('aim', () => 99, 'idle')
    .onEvent('idle', 'jump', 'air');
  buffer(fsm, 'jump', 2);
  cooldown(fsm, 'dash', 5);
  nest(fsm, 'idle', defineFSM({ initial: 'stand', states: ['stand', 'sit'] }), { history: true });
  strategies(
    fsm,
    { hunt: { score: () => 1, feedback: () => 0.25 }, rest: () => 0.5 },
    { every: 4 },
  );
  restore(
    fsm,
    JSON.parse(
      readFileSync(new URL(`../fixtures/snapshots/v1/${name}.json`, import.meta.url), 'utf8'),
    ),
  );
  return { fsm, log, all };
}

it.each([
  ['new', ({ fsm, log }) => [fsm.running, fsm.update(), log()], [false, undefined, '+idle ~idle']],
  [
    'stopped',
    ({ fsm, all }) => [fsm.running, fsm.state, fsm.start().state, all[0].data],
    [false, 'menu', 'air', { height: 2 }],
  ],
  [
    'timers',
    ({ fsm, log }) => [fsm.time, fsm.update(1.5), log()],
    [2, undefined, '~aim late -aim +idle'],
  ],
  ['children', ({ fsm }) => activePaths(fsm), [['idle', 'sit']]],
  ['history', ({ fsm }) => [fsm.go('idle'), activePaths(fsm)], [true, [['idle', 'sit']]]],
  [
    'stack',
    ({ fsm }) => [stackOf(fsm), pop(fsm), fsm.time, activePaths(fsm)],
    [['idle', 'menu'], true, 3, [['idle', 'sit']]],
  ],
  ['waiting', ({ fsm, all }) => [pop(fsm), fsm.state, all[0].data], [true, 'air', { height: 1 }]],
  ['cooldown', ({ fsm }) => [cooldownLeft(fsm, 'dash'), fsm.can('dash')], [3, false]],
  [
    'buffer',
    ({ fsm, all }) => [fsm.go('idle'), fsm.update(), fsm.state, all.at(-1).data],
    [true, undefined, 'air', { power: 2 }],
  ],
  [
    'strategy',
    ({ fsm }) => [fsm.go('rest'), scoresOf(fsm)[0], fsm.update(), fsm.state],
    [true, { state: 'hunt', score: 1, weight: 0.75 }, undefined, 'rest'],
  ],
  ['entering', ({ fsm, log }) => [fsm.previous, log()], ['air', '+menu']],
])('loads the version 1 snapshot "%s"', (name, look, expected) => {
  expect(look(load(name))).toEqual(expected);
});
