import { STATES } from '../world.js';

export const EVENTS = ['x', 'y'];

export function send(world, { part, visit, at }) {
  const event = world.dice.pick(EVENTS);
  const payload = world.payload();
  world.call({ verb: 'send', part, visit, detail: event }, () =>
    world.lib.send(at, event, payload),
  );
}

/** `when`, `after` and `onEvent`, with wildcards, guards, callbacks and delay functions. */
export const rules = {
  name: 'rules',
  odds: 0.8,
  reaches: [
    /^when guard/,
    /^timer guard/,
    /^event guard/,
    /^delay/,
    /^rule data/,
    /^timer callback/,
    /^event callback/,
    /^outer send.* gives true/,
    /^outer send.* gives false/,
    /^inner send\(\S+:.\).* gives true/,
  ],
  moves: [send, send, send],

  describe(world, part, { chance, pick, times }) {
    const table = world.lib.rules(part.fsm);
    const source = () => pick([...STATES, ['a', 'b'], '*', { except: [pick(STATES)] }]);
    const guard = (kind, odds) => world.hook(part, `${kind} guard`, () => world.dice.chance(odds));
    const callback = (kind) =>
      world.probe(part, `${kind} callback`, (visit) => world.meddle(part, visit, 0.4));
    const drawDelay = world.probe(part, 'delay', () => world.dice.pick([0, 0.2, 0.6, 1.5]));
    const outcome = (kind) => {
      const options = chance(0.4) ? { if: guard(kind, 0.6) } : {};
      if (chance(0.3)) return [callback(kind), options];
      const data = chance(0.3) ? world.hook(part, 'rule data', () => world.payload()) : undefined;
      return [pick(STATES), { ...options, data, reenter: chance(0.3) }];
    };
    const addEvent = () => table.onEvent(source(), pick(EVENTS), ...outcome('event'));

    times(2, () => table.when(source(), guard('when', 0.15), pick(STATES)));
    times(3, () => table.after(source(), pick([0.2, 0.3, 1, drawDelay]), ...outcome('timer')));
    addEvent();
    times(3, addEvent);
  },
};
