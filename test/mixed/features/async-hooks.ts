import { STATES, nameError } from '../world.js';

function settled(world, { part }) {
  const title = `settled ${part.name} ${++world.serial}`;
  world.call({ verb: 'settled', part }, () => {
    part.machine.settled().then(
      () => world.lateLines.push(`${title} resolves`),
      (error) => world.lateLines.push(`${title} rejects ${nameError(error)}`),
    );
  });
}

/** An async hook that goes on when the driver settles its promise. */
export function gated(world, part, kind) {
  return world.probe(part, kind, (scope) => {
    const gate = new Promise((resolve, reject) => world.gates.push({ resolve, reject }));
    const visit = kind.endsWith('exit') ? undefined : scope;
    return world.script(part, kind, scope, gate, () => world.meddle(part, visit, 0.6));
  });
}

/** Async enter hooks, exit hooks and rule callbacks, whose promises the driver settles. */
export const asyncHooks = {
  name: 'async hooks',
  odds: 0.5,
  reaches: [
    /^resumed async enter.*aborted=false/,
    /^resumed async enter.*aborted=true/,
    /^resumed async exit \w+\//,
    /^resumed async callback/,
    /^settled.* resolves/,
    /^settled.* rejects/,
    /"pending"/,
  ],
  moves: [settled],

  describe(world, part, { chance, pick }) {
    if (chance(0.6)) part.fsm.on(pick(STATES), { enter: gated(world, part, 'async enter') });
    if (chance(0.6)) part.fsm.on(pick(STATES), { exit: gated(world, part, 'async exit') });
    if (chance(0.3) && world.has('rules'))
      world.lib.rules(part.fsm).onEvent(pick(STATES), 'y', gated(world, part, 'async callback'));
  },

  drive(world) {
    const { gates, dice } = world;
    if (!gates.length || dice.chance(0.6)) return false;
    const [gate] = gates.splice(Math.floor(dice.next() * gates.length), 1);
    const fails = world.has('errors') && dice.chance(0.3);
    if (dice.chance(0.4)) settled(world, { part: world.roots[0] });
    world.log(fails ? 'reject a promise' : 'resolve a promise');
    if (fails) gate.reject(world.mistake());
    else gate.resolve();
    return true;
  },
};
