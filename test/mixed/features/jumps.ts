import { STATES } from '../world.js';
import { EVENTS } from './rules.js';

export function jump(world, { part, visit, at, state }) {
  const { lib, dice } = world;
  const goal = dice.pick(world.parts.filter(({ root }) => root === part.root));
  world.call({ verb: 'jump', part, visit, detail: `${goal.name}:${state}` }, () =>
    lib.jump(at, lib.stateOf(goal.fsm, state), world.payload()),
  );
}

const withDescendants = (part) => [part, ...part.children.flatMap(withDescendants)];

/** The machines of a part's tree that have been defined so far. */
function definedAround(part) {
  return part ? [...withDescendants(part), ...definedAround(part.parent)] : [];
}

/** Jumps up, down and sideways, by calls, rules and steps. With it, `trees` also draws deep history. */
export const jumps = {
  name: 'jumps',
  odds: 0.6,
  reaches: [
    /^outer jump\(\w+\) \w+\/\w+\/.* gives true/,
    /^inner jump\(\w+\/\S+:.\) \w+:. gives true/,
    /^inner jump\(main\/a0\S*\) main\/a1.* gives true/,
    /^outer jump.* gives false/,
    /^jump guard/,
    /^step after a jump/,
  ],
  moves: [jump, jump, jump],

  describe(world, part, { chance, pick, times }) {
    const table = world.lib.rules(part.fsm);
    const source = () => pick([...STATES, '*']);
    const target = () => world.lib.stateOf(pick(definedAround(part)).fsm, pick(STATES));
    const guard = world.hook(part, 'jump guard', () => world.dice.chance(0.15));
    const options = () => ({ reenter: chance(0.3) });

    times(1, () => table.when(source(), guard, target()));
    times(1, () => table.after(source(), pick([0.3, 1]), target(), options()));
    times(2, () => table.onEvent(source(), pick(EVENTS), target(), options()));
    if (!world.has('sequences')) return;

    const jumpAside = world.probe(part, 'step', (visit) =>
      jump(world, { part, visit, at: visit, state: world.dice.pick(STATES) }),
    );
    const steps = world.lib.sequence(part.fsm, pick(['a', 'b'])).wait(0.1);
    if (chance(0.5)) steps.go(target()).do(world.hook(part, 'step after a jump'));
    else steps.do(jumpAside);
  },
};
