import { STATES } from '../world.js';

/** A world's delegates, which all of its definitions share. */
export function delegatesOf(world) {
  const { delegate } = world.lib;
  world.delegates ??= { draw: delegate('draw', { paused: true }), collide: delegate('collide') };
  return world.delegates;
}

function callDelegate(world, { part }) {
  if (world.frames.some(({ verb }) => verb === 'delegate')) return;
  const name = world.dice.pick(['draw', 'collide']);
  world.call({ verb: 'delegate', part, detail: name }, () =>
    world.delegates[name](part.machine, world.payload()),
  );
}

/** Two delegates, of which one reaches paused states. They are called in and between steps. */
export const delegates = {
  name: 'delegates',
  odds: 0.4,
  reaches: [/^outer delegate/, /^inner delegate/, /^draw \w+\//, /^collide/, /^bound collide/],
  moves: [callDelegate, callDelegate],

  describe(world, part, { pick }) {
    const { lib } = world;
    const { draw, collide } = delegatesOf(world);
    const react = world.probe(part, 'collide', (visit) => world.meddle(part, visit, 0.5));
    draw.on(part.fsm, '*', world.hook(part, 'draw'));
    collide.on(part.fsm, ['a', pick(STATES)], react);
    lib.bind(part.fsm, { a_collide: world.hook(part, 'bound collide') }, [collide]);
  },
};
