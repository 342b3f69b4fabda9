import { send } from './rules.js';

export const BUFFERED_EVENT = 'x';
export const LONGEST_BUFFER = 0.8;

export const buffers = {
  name: 'buffers',
  odds: 0.4,
  reaches: [/^kept event/],
  moves: [send],

  describe(world, part, { chance, pick }) {
    if (chance(0.4)) return;
    world.lib.buffer(part.fsm, BUFFERED_EVENT, pick([0.15, 0.5, LONGEST_BUFFER]));
    const noteReplay = (visit, payload) => {
      if (!world.frames.some(({ verb }) => verb === 'send')) world.log(`kept event ${payload.id}`);
      return world.dice.chance(0.3);
    };
    const options = { if: world.probe(part, 'event guard', noteReplay) };
    world.lib.rules(part.fsm).onEvent(['a', 'b'], BUFFERED_EVENT, 'c', options);
  },
};
