export function push(world, { part, visit, at, state }) {
  world.call({ verb: 'push', part, visit, detail: state }, () =>
    world.lib.push(at, state, world.payload()),
  );
}

export function pop(world, { part, visit, at }) {
  world.call({ verb: 'pop', part, visit }, () => world.lib.pop(at));
}

function popOrUnwind(world, target) {
  const { part, visit, at } = target;
  if (world.dice.chance(0.6)) pop(world, target);
  else world.call({ verb: 'unwind', part, visit }, () => world.lib.unwind(at));
}

export const stacks = {
  name: 'stacks',
  odds: 0.5,
  reaches: [
    /^outer push.* gives true/,
    /^inner push\(\S+:.\).* gives true/,
    /^inner pop.* gives true/,
    /^outer unwind.* gives true/,
    /^pause \w+\//,
    /^resume \w+\//,
  ],
  moves: [push, push, pop, popOrUnwind],

  describe(world, part) {
    world.lib.onPause(part.fsm, '*', world.hook(part, 'pause'));
    world.lib.onResume(part.fsm, '*', world.hook(part, 'resume'));
  },

  view: ({ lib }, { machine }) => ({ stack: lib.stackOf(machine).join('') }),
};
