import { setImmediate as nextTurn } from 'node:timers/promises';
import { trace } from 'enum-fsm/inspect';
import { activePaths } from 'enum-fsm/nest';
import { send } from 'enum-fsm/rules';
import { cooldownLeft } from 'enum-fsm/timing';
import { describe, expect, it } from 'vitest';
import { duel, frenzy, swarm } from '../../examples/boss/boss.js';
import { createBoss } from '../../examples/boss/fight.js';
import { BOSS, MINION } from '../../examples/boss/lair.js';
import { DT, capture, record, rewind, stepUntil } from './recording.js';

const MINUTE = 60 * 60;

function changesOver(steps, fight, machine = fight.machine) {
  const { entries } = trace(machine, { limit: Infinity });
  for (let step = 0; step < steps; step++) fight.step(DT);
  return entries.filter(({ kind, to }) => kind === 'change' && to);
}

/** A fight in its second phase, with a hero who stands still. */
function swarming() {
  const fight = createBoss(1);
  fight.world.controls = { x: 0, y: 0, swing: false };
  fight.step(DT);
  fight.world.boss.hp = BOSS.health / 2;
  stepUntil(fight, () => fight.machine.is('swarm'));
  return fight;
}

describe('the boss', () => {
  it.each([1, 2, 3])('uses every state of every phase, from seed %d', (seed) => {
    const everyState = Object.entries({ duel, swarm, frenzy }).flatMap(([phase, { states }]) =>
      states.map((state) => `${phase}/${state}`),
    );

    const changes = changesOver(10 * MINUTE, createBoss(seed));

    const visited = changes.map(({ path, to }) => [...path, to].join('/'));
    expect(visited).toEqual(expect.arrayContaining([...everyState, 'dead']));
  });

  it('never slams again within the cooldown', () => {
    const changes = changesOver(10 * MINUTE, createBoss(1));

    const duelling = changes.filter(({ path }) => path[0] === 'duel');
    const rests = duelling.flatMap(({ from, time }, index) => {
      const next = duelling.slice(index).find(({ to }) => to === 'slam');
      return from === 'slam' && next ? [next.time - time] : [];
    });
    expect(rests.length).toBeGreaterThan(5);
    expect(Math.min(...rests)).toBeGreaterThanOrEqual(3);
  });

  it('staggers from the swarm straight into the frenzy, without its roar', () => {
    const { machine } = swarming();
    const { entries } = trace(machine);

    send(machine, 'stagger');

    expect(activePaths(machine)).toEqual([['frenzy', 'staggered']]);
    expect(entries.map(({ to }) => to)).not.toContain('roar');
  });

  it('gives a pooled minion none of the cooldown of its last life', () => {
    const fight = swarming();
    const { machine } = fight.actors[1];
    stepUntil(fight, () => cooldownLeft(machine, 'lunge') > 0);
    send(machine, 'hit');
    stepUntil(fight, () => !fight.world.minions[0].active);
    const leftOver = cooldownLeft(machine, 'lunge');

    stepUntil(fight, () => fight.world.minions[0].active);

    expect(leftOver).toBeGreaterThan(0);
    expect(machine.state).toBe('rise');
    expect(cooldownLeft(machine, 'lunge')).toBe(0);
  });

  it('raises many more minions than its pool holds', () => {
    const fight = createBoss(1);

    const changes = changesOver(5 * MINUTE, fight, fight.actors[1].machine);

    expect(changes.filter(({ to }) => to === 'rise').length).toBeGreaterThan(MINION.pool);
  });

  it('keeps its world as plain JSON', () => {
    const fight = createBoss(1);

    stepUntil(fight, () => fight.machine.is('frenzy') && fight.world.shots.length > 0);

    expect(JSON.parse(JSON.stringify(fight.world))).toStrictEqual(fight.world);
  });
});

describe('the frames of a fight', () => {
  /** Promises settle between two frames, and never between the steps of one. */
  async function playAt(stepsPerFrame, steps) {
    const fight = createBoss(1);
    const frames = [];
    while (frames.length < steps) {
      frames.push(...record(fight, stepsPerFrame));
      await nextTurn();
    }
    return frames;
  }

  it.each([7, 1000])(
    'are the same at %d steps a frame as at one',
    async (stepsPerFrame) => {
      const expected = await playAt(1, 7000);

      const frames = await playAt(stepsPerFrame, 7000);

      expect(frames).toHaveLength(expected.length);
      expect(frames.findIndex((frame, index) => frame !== expected[index])).toBe(-1);
    },
    30_000,
  );

  it('are the same when every frame of ten minutes is rolled back by seven', () => {
    const expected = record(createBoss(1), 10 * MINUTE);
    const fight = createBoss(1);
    const frames = [capture(fight)];

    for (let now = 1; now <= expected.length; now++) {
      fight.step(DT);
      const past = Math.max(now - 7, 0);
      rewind(fight, frames[past]);
      for (let frame = past; frame < now; frame++) fight.step(DT);
      frames.push(capture(fight));
    }

    expect(expected.findIndex((frame, index) => frame !== frames[index + 1])).toBe(-1);
  }, 120_000);
});
