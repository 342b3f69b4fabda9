const NAMES = ['Low', 'Middle', 'High'];

/** Numbers that nothing else in a log looks like. */
const NUMBERS = [-101, -102, -103];

/**
 * Saving by name. Each root has a numeric child, whose enum is numbered differently in
 * every fresh definition. The log shows the names, so it changes if a snapshot follows the numbers.
 */
export const names = {
  name: 'names',
  odds: 0.3,
  reaches: NAMES.map((name) => new RegExp(`^gear \\w+ enters ${name}`)),

  describe(world, part, { chance, pick }) {
    if (part.parent) return;
    const { lib } = world;
    part.builds = (part.builds ?? 0) + 1;
    const numberOf = (index) => NUMBERS[(index + part.builds) % NUMBERS.length];
    world.gears = Object.fromEntries(NAMES.map((name, index) => [name, numberOf(index)]));
    const { Low, Middle, High } = world.gears;

    const gear = lib.defineFSM({ initial: Low, states: world.gears });
    gear.on('*', {
      enter: ({ state, from }) => world.log(`gear ${part.name} enters ${state} from ${from}`),
      update: ({ state, time, machine }) =>
        world.log(`gear ${part.name} in ${state} after ${machine.previous} at ${time}`),
    });
    lib
      .rules(gear)
      .after(Low, 0.2, Middle)
      .after(Middle, 0.3, (visit) => void lib.push(visit, High))
      .after(High, 0.6, Low);
    lib.cooldown(gear, Middle, 0.5);
    lib.nest(part.fsm, pick(['a', 'b']), gear, { history: chance(0.5), final: [Middle, High] });
  },

  reword: ({ gears }, line) =>
    line.replace(/-10[123]\b/g, (number) => NAMES.find((name) => gears[name] === Number(number))),
};
