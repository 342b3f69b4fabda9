import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { parseChart, parseTable } from 'enum-fsm/chart';
import { trace } from 'enum-fsm/inspect';
import { activePaths, childOf } from 'enum-fsm/nest';
import { send } from 'enum-fsm/rules';
import { scoresOf } from 'enum-fsm/strategy';
import { describe, expect, it } from 'vitest';
import { createDrone } from '../../examples/drone/drone.js';
import { DRONE_RADIUS } from '../../examples/drone/field.js';
import { createGuards } from '../../examples/guards/guards.js';
import { nextWaypoint } from '../../examples/guards/patrol.js';
import { State, createController } from '../../examples/player/minimal.js';
import { DASH, motion } from '../../examples/player/motion.js';
import { createPlayer } from '../../examples/player/player.js';
import * as playerScript from '../../examples/player/script.js';
import { createScenes } from '../../examples/scenes/scenes.js';
import * as scenesScript from '../../examples/scenes/script.js';
import { distance } from '../../examples/shared/geometry.js';
import { play } from '../../examples/shared/timeline.js';
import { ACTIVITIES } from '../../examples/student/needs.js';
import { createChartedStudent, createStudent } from '../../examples/student/student.js';
import { createTanks } from '../../examples/tanks/tanks.js';

const DT = 1 / 60;
const LONG = 100_000;
const SEEDS = [1, 2, 3, 4, 5];
const read = (path) => readFileSync(new URL(`../../examples/${path}`, import.meta.url));
const changesIn = (lines) =>
  lines.flatMap(({ entry, subject }) =>
    entry?.kind === 'change' && entry.to ? [{ ...entry, subject }] : [],
  );

/** Runs a simulation with one actor, and returns its changes. */
function run(simulation, ticks, eachTick = () => {}) {
  const { entries } = trace(simulation.actors[0].machine, { limit: Infinity });
  for (let tick = 0; tick < ticks; tick++) {
    simulation.step(DT);
    eachTick();
  }
  return entries;
}

describe('the player', () => {
  it('goes through every state', async () => {
    const player = createPlayer();
    const changes = changesIn(
      await play(player, playerScript.SECONDS, playerScript.scriptFor(player)),
    );
    expect(changes.map(({ to }) => to)).toEqual(
      expect.arrayContaining([...motion.states, 'alive', 'dead', 'warrior', 'mage']),
    );
    expect(motion.states).toHaveLength(10);
    expect(
      changes.filter(({ to }) => to === 'jump').map(({ from, label }) => label ?? from),
    ).toEqual(['coyote time', 'wallSlide', 'idle', 'idle']);
    // Of three blows, a hit cancelled one. The form outlasts the respawn.
    expect([
      player.world.strikes,
      player.world.spells,
      player.world.hp,
      activePaths(player.machine)[1],
    ]).toEqual([2, 1, 3, ['alive', 'mage']]);
  });

  it.each([
    [30, 1],
    [60, 1],
    [144, 1],
    [60, 8],
  ])('dashes as far at %d frames a second in %d steps', (rate, steps) => {
    const { world, machine, step } = createPlayer();
    send(machine, 'dash');
    const start = world.body.x;
    while (childOf(machine, motion).is('dash'))
      for (let count = 0; count < steps; count++) step(1 / rate / steps);
    expect(Math.abs(world.body.x - start - DASH.speed * DASH.time)).toBeLessThan(DASH.speed / rate);
  });

  it.each([
    [['jump'], 'airSlash'],
    [['jump', 'transform'], 'cast'],
    [['jump', 'hit'], 'hurt'],
    [[], 'attack'],
  ])('after %j, the attack key leads to %s', (events, state) => {
    const { machine } = createPlayer();
    for (const event of [...events, 'use']) send(machine, event, { damage: 1, direction: 1 });
    expect(childOf(machine, motion).state).toBe(state);
  });

  it('has a small sibling on the core alone', () => {
    const [input, body] = [{ x: 1, dash: true }, { x: 0 }];
    const controller = createController(input, body);

    const states = Array.from({ length: 14 }, () => (controller.update(), controller.state));

    expect(states).toEqual([State.Run, ...Array(12).fill(State.Dash), State.Idle]);
    expect(body.x).toBe(3 + 12 * 10);
  });
});

it('the scenes time out, fail, retry, and shrug off mashed buttons', async () => {
  const scenes = createScenes();
  const lines = await play(scenes, scenesScript.SECONDS, scenesScript.scriptFor(scenes));
  expect(
    changesIn(lines)
      .map(({ to }) => to)
      .join(' '),
  ).toBe('boot loading failed loading failed loading menu game menu');
  expect([scenes.world.gamesStarted, lines.some(({ note }) => note?.includes('50%'))]).toEqual([
    1,
    true,
  ]);
});

describe('the student', () => {
  it.each(SEEDS)('does all eight activities and never sticks, from seed %d', (seed) => {
    const changes = run(createStudent(seed), LONG);
    const lastQuarter = changes.filter(({ time }) => time > LONG * DT * 0.75);
    expect(lastQuarter.map(({ to }) => to)).toEqual(expect.arrayContaining([...ACTIVITIES]));
    const times = [...changes.map(({ time }) => time), LONG * DT];
    expect(Math.max(...times.slice(1).map((time, index) => time - times[index]))).toBeLessThan(40);
  });

  it.each([1, 2])(
    'runs tick for tick the same from code and from its chart, from seed %d',
    (seed) => {
      const both = [
        createStudent(seed),
        createChartedStudent(seed, parseChart(read('student/student.json'))),
      ];
      let tick = 0;
      for (; tick < LONG; tick++) {
        const [code, chart] = both.map(
          ({ step, world, actors }) => (
            step(DT),
            JSON.stringify([world, activePaths(actors[0].machine)])
          ),
        );
        if (code !== chart) break;
      }
      expect(tick).toBe(LONG);
    },
  );
});

describe('the drone', () => {
  it.each(SEEDS)(
    'keeps crossing the field, touches nothing and does not flicker, from seed %d',
    (seed) => {
      const simulation = createDrone(seed);
      const { drone, obstacles } = simulation.world;
      let closest = Infinity;
      const changes = run(simulation, LONG, () => {
        for (const obstacle of obstacles)
          closest = Math.min(closest, distance(drone, obstacle) - obstacle.radius - DRONE_RADIUS);
      }).filter(({ path }) => !path.length);
      expect(closest).toBeGreaterThan(0);
      expect(drone.crossings).toBeGreaterThan(20);
      expect(
        Math.min(...changes.slice(1).map(({ time }, index) => time - changes[index].time)),
      ).toBeGreaterThan(0.49);
      expect((LONG * DT) / changes.length).toBeGreaterThan(1.5);
    },
  );

  it('hunts less when that keeps costing it health, and flees', () => {
    const [safe, costly] = [0, 25].map((damage) => {
      const simulation = createDrone(1, damage);
      const [{ machine }] = simulation.actors;
      let hunting = 0;
      const changes = run(simulation, 30_000, () => (hunting += Number(machine.is('hunt'))));
      return {
        hunting,
        weight: scoresOf(machine)[1].weight,
        fled: changes.some(({ to }) => to === 'flee'),
      };
    });
    expect([safe.weight, safe.fled, costly.fled]).toEqual([1, false, true]);
    expect(costly.weight).toBeLessThan(0.5);
    expect(costly.hunting).toBeLessThan(safe.hunting / 2);
  });
});

describe('the guards', () => {
  it('return each to their own default, and stop when dead', async () => {
    const yard = createGuards(1, parseTable(read('guards/guard.txt')));
    const changes = changesIn(await play(yard, 400));
    const returns = changes
      .filter(({ label }) => label === 'KilledTarget')
      .map(({ subject, to }) => `${subject} ${to}`);
    expect(new Set(returns)).toEqual(
      new Set([
        'gate Idle',
        'tower Idle',
        'rounds Patrolling',
        'wall Patrolling',
        'errand Patrolling',
      ]),
    );
    const dead = yard.actors.filter(({ machine }) => machine.is('Dead'));
    expect([dead.length > 0, dead.some(({ machine }) => machine.running)]).toEqual([true, false]);
  });

  it.each([
    ['once', 'abc----'],
    ['loop', 'abcabca'],
    ['back and forth', 'abcbabc'],
  ])('walk a route %s', (mode, order) => {
    expect(
      [...order]
        .map((_, reached) => nextWaypoint({ mode, route: [...'abc'], reached }) ?? '-')
        .join(''),
    ).toBe(order);
  });
});

it('the tanks chase, and only the scanner goes on alert, for four seconds', async () => {
  const changes = changesIn(
    await play(
      createTanks(1, {
        chaser: parseChart(read('tanks/chaser.json')),
        scanner: parseChart(read('tanks/scanner.json')),
      }),
      120,
    ),
  );
  const [chaser, scanner] = ['chaser', 'scanner'].map((name) =>
    changes.filter(({ subject, from }) => subject === name && from),
  );
  const edges = (list) => [...new Set(list.map(({ from, to }) => `${from}>${to}`))].sort();
  expect([edges(chaser), edges(scanner)]).toEqual([
    ['chase>patrol', 'patrol>chase'],
    ['alert>chase', 'alert>patrol', 'chase>alert', 'patrol>chase'],
  ]);
  const calm = scanner.findIndex(({ cause }) => cause === 'after');
  expect(scanner[calm].time - scanner[calm - 1].time).toBeCloseTo(4, 1);
});

describe('the command line, on the built library', () => {
  const start = (...args) =>
    spawnSync(process.execPath, ['--import', 'tsx', 'examples/main.ts', ...args], {
      encoding: 'utf8',
      env: { ...process.env, INIT_CWD: '.' },
    });

  it('plays the player by default', () => {
    expect(start()).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/a hit of 1 +attack → hurt/),
    });
  });

  it('plays the boss, who is staggered out of one phase into the next', () => {
    expect(start('boss')).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/swarm → frenzy +on stagger\n.*start in staggered/),
    });
  });

  it("prints a table's problems without a stack trace", () => {
    expect(start('guards', 'test/fixtures/tables/guard-typos.txt')).toMatchObject({
      status: 1,
      stderr:
        'test/fixtures/tables/guard-typos.txt:17: "KilledTarget Default" has no ">". Write Trigger>Target.\n',
    });
    expect(start('guards', 'missing.txt').stderr).toMatch(/^ENOENT.*missing.txt'\n$/);
  });
});
