import { defineFSM, type Definition } from 'enum-fsm';
import { loadChart, type Chart, type Parts } from 'enum-fsm/chart';
import {
  advance,
  bearing,
  distance,
  turnTowards,
  type Point,
  type Pose,
} from '../shared/geometry.js';
import {
  livingTarget,
  lookOut,
  makeIntruder,
  roam,
  type Intruder,
  type Watcher,
} from '../shared/intruders.js';
import type { Dice } from '../shared/random.js';
import type { Simulation } from '../shared/simulation.js';

export type Model = 'chaser' | 'scanner';

export interface Tank extends Pose, Watcher {
  model: Model;
  route: Point[];
  waypoint: number;
  /** The time until it can fire again. It is `RELOAD_TIME` at the moment of a shot. */
  reload: number;
}

export interface Arena extends Dice {
  tanks: Tank[];
  intruders: Intruder[];
}

interface Crew {
  tank: Tank;
  arena: Arena;
}

export const CONE = { range: 6, halfAngle: 0.5 } as const;
export const RELOAD_TIME = 0.7;
const SPEED = 2.2;
const TURN_SPEED = 2.5;

function targetOf({ tank, arena }: Crew): Intruder | undefined {
  return livingTarget(tank, arena.intruders);
}

function drive(tank: Tank, to: Point, keepAway: number, dt: number): void {
  turnTowards(tank, to, TURN_SPEED * dt);
  if (distance(tank, to) > keepAway && Math.abs(bearing(tank, to)) < 1) advance(tank, SPEED * dt);
}

/** Both charts are made of these. */
export const TANK_PARTS: Parts<{ context: Crew }> = {
  inputs: {
    Look: ({ context: { tank, arena } }) =>
      lookOut(
        tank,
        arena.intruders,
        (it) => distance(tank, it) < CONE.range && Math.abs(bearing(tank, it)) < CONE.halfAngle,
      ),
    TargetAlive: ({ context }) => !!targetOf(context),
  },
  actions: {
    Patrol({ context: { tank }, dt }) {
      const waypoint = tank.route[tank.waypoint] ?? tank;
      drive(tank, waypoint, 0, dt);
      if (distance(tank, waypoint) < 1) tank.waypoint = (tank.waypoint + 1) % tank.route.length;
    },
    Chase({ context, dt }) {
      const target = targetOf(context);
      if (target) drive(context.tank, target, 3, dt);
    },
    Attack({ context }) {
      const { tank } = context;
      const target = targetOf(context);
      if (
        !target ||
        tank.reload > 0 ||
        distance(tank, target) > CONE.range ||
        Math.abs(bearing(tank, target)) > 0.1
      )
        return;
      target.hp -= 25;
      tank.reload = RELOAD_TIME;
    },
    Scan({ context: { tank }, dt }) {
      tank.heading += (TURN_SPEED / 2) * dt;
    },
  },
};

function makeTank(model: Model, left: number): Tank {
  const route = [
    { x: left, y: 3 },
    { x: left + 7, y: 3 },
    { x: left + 7, y: 13 },
    { x: left, y: 13 },
  ];
  return { model, x: left, y: 3, heading: 0, route, waypoint: 1, target: -1, reload: 0 };
}

export interface TanksSimulation extends Simulation<Arena> {
  readonly brains: Record<Model, Definition<string, { context: Crew }>>;
  load(model: Model, chart: Chart): void;
}

export function createTanks(seed: number, charts: Record<Model, Chart>): TanksSimulation {
  const arena: Arena = {
    seed,
    tanks: [makeTank('chaser', 3), makeTank('scanner', 14)],
    intruders: [],
  };
  arena.intruders = [makeIntruder(arena), makeIntruder(arena), makeIntruder(arena)];
  const brains = {
    chaser: defineFSM<string, { context: Crew }>({ name: 'chaser' }),
    scanner: defineFSM<string, { context: Crew }>({ name: 'scanner' }),
  };
  const load = (model: Model, chart: Chart): void => {
    loadChart(brains[model], chart, TANK_PARTS);
  };
  load('chaser', charts.chaser);
  load('scanner', charts.scanner);

  const actors = arena.tanks.map((tank) => ({
    name: tank.model,
    machine: brains[tank.model].spawn({ tank, arena }),
  }));
  return {
    world: arena,
    actors,
    brains,
    load,
    step(dt) {
      for (const intruder of arena.intruders) roam(intruder, arena, dt);
      for (const tank of arena.tanks) tank.reload = Math.max(tank.reload - dt, 0);
      for (const { machine } of actors) machine.update(dt);
    },
  };
}
