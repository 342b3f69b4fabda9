import { STATES } from '../world.js';

/** Every kind of step, nested, with several sequences to a state. */
export const sequences = {
  name: 'sequences',
  odds: 0.5,
  reaches: [
    /^step \w+\/.*"time":0,/,
    /^step.*"time":[1-9]/,
    /^step progress.*"payload":0\.\d/,
    /^step progress.*"payload":1/,
    /^step duration/,
    /^step count/,
    /^step until/,
    /^step while/,
    /^step if/,
    /^step payload/,
  ],

  describe(world, part, { chance, pick, times }) {
    const guard = (kind) => world.hook(part, `step ${kind}`, () => world.dice.chance(0.5));
    const drawn = (kind, values) => world.hook(part, `step ${kind}`, () => world.dice.pick(values));
    const duration = () => pick([0, 0.1, 0.3, 0.6, drawn('duration', [0, 0.2, 0.45])]);
    const payload = world.hook(part, 'step payload', () => world.payload());
    const simple = [
      (steps) => steps.do(world.hook(part, 'step')),
      (steps) => steps.wait(duration()).do(world.hook(part, 'step')),
      (steps) => steps.over(duration(), world.hook(part, 'step progress')),
      (steps) => steps.until(guard('until')),
      // The wait keeps two states from sending each other back and forth without end.
      (steps) => steps.wait(0.2).go(pick(STATES), pick([undefined, 'plain', payload])),
    ];
    const nested = (body) => [
      (steps) => steps.repeat(pick([2, drawn('count', [0, 1, 3])]), body),
      (steps) => steps.repeat(Infinity, (round) => body(round).wait(0.25)),
      (steps) => steps.while(guard('while'), body),
      (steps) => steps.if(guard('if'), body, chance(0.5) ? body : undefined),
    ];
    const fill = (depth) => (steps) => {
      const add = () => pick(depth && chance(0.4) ? nested(fill(depth - 1)) : simple)(steps);
      add();
      times(2, add);
      return steps;
    };

    times(4, () => fill(2)(world.lib.sequence(part.fsm, pick(['a', ...STATES]))));
  },
};
