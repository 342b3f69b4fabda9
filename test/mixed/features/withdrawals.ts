import { STATES } from '../world.js';
import { EVENTS } from './rules.js';

const drawArguments = ({ pick }) => [
  pick([...STATES, ['a', 'b'], { except: [pick(STATES)] }, '*']),
  pick([undefined, ...EVENTS]),
];

function off(world, { part }) {
  const [from, event] = drawArguments(world.dice);
  const detail = `${JSON.stringify(from)} ${event ?? 'all'}`;
  world.edit({ verb: 'off', part, detail }, ({ fsm }, { lib }) => lib.rules(fsm).off(from, event));
}

/** `rules().off`, in the set-up and under a running machine. */
export const withdrawals = {
  name: 'withdrawals',
  odds: 0.3,
  reaches: [/^outer off.* all gives/, /^inner off.* gives/, /off.*except.* [xy] gives/],
  moves: [off],

  describe(world, { fsm }, dice) {
    if (dice.chance(0.5)) world.lib.rules(fsm).off(...drawArguments(dice));
  },
};
