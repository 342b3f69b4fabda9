import { STATES } from '../world.js';
import { go } from './core.js';
import { jump } from './jumps.js';
import { send } from './rules.js';
import { pop, push } from './stacks.js';

/** Pauses a child's parent, and then asks several things of the child's machine and its visit. */
function pauseAndAsk(world, { part, visit }) {
  if (!part.parent?.machine || !world.has('stacks')) return;
  const { chance, pick, times } = world.dice;
  const ask = () => {
    const actor = chance(0.5) ? visit : undefined;
    const target = { part, visit: actor, at: actor ?? part.machine, state: pick(STATES) };
    pick(actor ? [go, jump, jump, pop] : [go, go, go, jump, send])(world, target);
  };

  world.log(`pausing ${part.name}`);
  push(world, { part: part.parent, at: part.parent.machine, state: pick(['c', 'd']) });
  ask();
  ask();
  times(2, ask);
}

/** Requests that meet on a paused child: made after the pause, or queued behind it by a hook. */
export const pausedChildren = {
  name: 'paused children',
  odds: 0.6,
  reaches: [/^pausing \w+\/\w+$/, /^pausing \w+\/\w+\//],
  moves: [pauseAndAsk],

  describe(world, part) {
    if (!part.parent || !world.has('stacks')) return;
    const update = world.probe(part, 'update', (visit) => {
      if (world.fuel <= 0 || world.dice.chance(0.9)) return;
      world.fuel--;
      pauseAndAsk(world, { part, visit });
    });
    part.fsm.on('*', { update });
  },
};
