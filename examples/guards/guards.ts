import { defineFSM, type Definition } from 'enum-fsm';
import { bind } from 'enum-fsm/bind';
import { loadChart, type Chart, type Parts } from 'enum-fsm/chart';
import { distance, walkTo, type Point, type Pose } from '../shared/geometry.js';
import {
  livingTarget,
  lookOut,
  makeIntruder,
  roam,
  type Intruder,
  type Watcher,
} from '../shared/intruders.js';
import { roll, type Dice } from '../shared/random.js';
import type { Simulation } from '../shared/simulation.js';
import { isComplete, walkRoute, type Patrol } from './patrol.js';

export interface Guard extends Pose, Watcher {
  name: string;
  hp: number;
  post: Point;
  patrol: Patrol;
}

export interface Yard extends Dice {
  guards: Guard[];
  intruders: Intruder[];
}

interface Duty {
  guard: Guard;
  yard: Yard;
}

interface Tick {
  context: Duty;
  dt: number;
}

export const SIGHT = 3.5;
const REACH = 1;

function targetOf({ guard, yard }: Duty): Intruder | undefined {
  return livingTarget(guard, yard.intruders);
}

function rangeToTarget(duty: Duty): number {
  const target = targetOf(duty);
  return target ? distance(duty.guard, target) : Infinity;
}

const actions = {
  GoToPost: ({ context: { guard }, dt }: Tick): void => {
    walkTo(guard, guard.post, 1.5 * dt);
  },
  Patrol: ({ context: { guard }, dt }: Tick): void => {
    walkRoute(guard, guard.patrol, 1.5 * dt);
  },
  Chase: ({ context, dt }: Tick): void => {
    walkTo(context.guard, targetOf(context) ?? context.guard, 2.4 * dt);
  },
  Attack: ({ context, dt }: Tick): void => {
    const target = targetOf(context);
    if (!target) return;
    target.hp -= roll(context.yard, 30, 70) * dt;
    context.guard.hp -= roll(context.yard, 0, 24) * dt;
  },
  Heal: ({ context: { guard }, dt }: Tick): void => {
    guard.hp = Math.min(guard.hp + 10 * dt, 100);
  },
};

/** The triggers that a table can name, and the actions that it can add to a state. */
export const GUARD_PARTS: Parts<{ context: Duty }> = {
  inputs: {
    NoHealth: ({ context }) => context.guard.hp <= 0,
    health: ({ context }) => context.guard.hp,
    SawTarget: ({ context: { guard, yard } }) =>
      lookOut(guard, yard.intruders, (it) => distance(guard, it) < SIGHT),
    CompletePatrol: ({ context }) => isComplete(context.guard.patrol),
    ReachTarget: ({ context }) => rangeToTarget(context) <= REACH,
    LoseTarget: ({ context }) => rangeToTarget(context) > SIGHT * 1.5,
    KilledTarget: ({ context }) => !targetOf(context),
    WithoutAttackRange: ({ context }) => rangeToTarget(context) > REACH * 2,
  },
  actions,
};

/** A classic table holds only transitions. What its states do is bound by their names. */
const behaviour = {
  Idle_update: actions.GoToPost,
  Patrolling_update: actions.Patrol,
  Pursuit_update: actions.Chase,
  Attacking_update: actions.Attack,
  Dead_enter({ machine }: { machine: { stop(): void } }): void {
    machine.stop();
  },
};

function makeGuard(name: string, mode: Patrol['mode'], ...route: [Point, ...Point[]]): Guard {
  return {
    name,
    ...route[0],
    heading: 0,
    hp: 100,
    post: { ...route[0] },
    patrol: { mode, route, reached: 0 },
    target: -1,
  };
}

export interface GuardsSimulation extends Simulation<Yard> {
  readonly brain: Definition<string, { context: Duty }>;
  load(chart: Chart): void;
}

export function createGuards(seed: number, chart: Chart): GuardsSimulation {
  const guards = [
    makeGuard('gate', 'once', { x: 12, y: 8 }),
    makeGuard('tower', 'once', { x: 20, y: 13 }),
    makeGuard('rounds', 'loop', { x: 3, y: 3 }, { x: 9, y: 3 }, { x: 9, y: 12 }, { x: 3, y: 12 }),
    makeGuard('wall', 'back and forth', { x: 14, y: 2 }, { x: 21, y: 2 }, { x: 21, y: 8 }),
    makeGuard('errand', 'once', { x: 11, y: 14 }, { x: 15, y: 14 }, { x: 15, y: 11 }),
  ];
  const yard: Yard = { seed, guards, intruders: [] };
  yard.intruders = [makeIntruder(yard), makeIntruder(yard)];

  const brain = defineFSM<string, { context: Duty }>({ name: 'guard' });
  bind(brain, behaviour);
  const load = (next: Chart): void => {
    loadChart(brain, next, GUARD_PARTS);
  };
  load(chart); // Once, for all of them.

  const actors = guards.map((guard) => ({
    name: guard.name,
    machine: brain
      .spawn({ guard, yard })
      .start(guard.patrol.route.length > 1 ? 'Patrolling' : 'Idle'),
  }));
  return {
    world: yard,
    actors,
    brain,
    load,
    step(dt) {
      for (const intruder of yard.intruders) roam(intruder, yard, dt);
      for (const { machine } of actors) machine.update(dt);
    },
  };
}
