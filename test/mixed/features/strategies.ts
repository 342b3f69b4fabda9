export const strategies = {
  name: 'strategies',
  odds: 0.3,
  reaches: [/^score/, /^feedback/, /"weight":0\.\d/],

  describe(world, part, { chance, pick }) {
    if (chance(0.4)) return;
    const luck = (kind) => world.probe(part, kind, () => world.dice.next());
    const learner = { score: luck('score'), feedback: luck('feedback') };
    world.lib.strategies(
      part.fsm,
      { a: learner, b: { ...learner, minTime: 0.3 }, c: luck('score') },
      {
        every: pick([0, 0.5]),
        minTime: pick([0, 0.6]),
        margin: pick([0, 0.2]),
        threshold: pick([0, 0.5]),
      },
    );
  },

  view: ({ lib }, { machine }) => ({ scores: lib.scoresOf(machine) }),
};
