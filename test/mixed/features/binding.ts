function unbind(world, { part }) {
  world.edit({ verb: 'unbind', part }, ({ unbind }) => unbind());
}

export const binding = {
  name: 'binding',
  odds: 0.25,
  reaches: [/^bound enter/, /^bound update/, /^bound exit/, /unbind/],
  moves: [unbind],

  describe(world, part) {
    part.unbind = world.lib.bind(part.fsm, {
      b_enter: world.hook(part, 'bound enter'),
      a_Update: world.hook(part, 'bound update'),
      a_exit: world.hook(part, 'bound exit'),
    });
  },
};
