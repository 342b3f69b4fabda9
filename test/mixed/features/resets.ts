function reset(world, { part }) {
  world.call({ verb: 'reset', part }, () => void part.machine.reset());
}

export const resets = {
  name: 'resets',
  odds: 0.3,
  reaches: [/^outer reset.* gives/, /^inner reset.* gives/, /reset.* throws invalid-nesting/],
  moves: [reset],
};
