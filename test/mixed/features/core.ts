import { STATES } from '../world.js';

export function go(world, { part, visit, at, state }) {
  world.call({ verb: 'go', part, visit, detail: state }, () => at.go(state, world.payload()));
}

function reenter(world, { part, state }) {
  world.call({ verb: 'reenter', part, detail: state }, () => part.machine.reenter(state));
}

function runOrStop(world, { part, state }) {
  const { machine } = part;
  const { chance, pick } = world.dice;
  pick([
    () => world.call({ verb: 'stop', part }, () => machine.stop()),
    () => world.call({ verb: 'start', part }, () => void machine.start()),
    () => world.call({ verb: 'start', part, detail: state }, () => void machine.start(state, 1)),
    () => {
      const dt = chance(0.9) ? 0.25 : -1;
      world.call({ verb: 'update', part, detail: dt }, () => machine.update(dt));
    },
  ])();
}

/** Hooks, listeners, and the calls of a bare machine. */
export const core = {
  name: 'core',
  odds: 1,
  reaches: [
    /^inner go\(\S+:.\).* gives true/,
    /^outer go\(\S+:.\).* gives false/,
    /^outer reenter.* gives true/,
    /^inner stop/,
    /^outer start/,
    /^listener/,
    /throws nested-update/,
    /throws invalid-time/,
  ],
  moves: [go, go, go, reenter, runOrStop],

  describe(world, part, { chance }) {
    part.fsm.on(chance(0.85) ? '*' : ['a', 'b'], {
      enter: world.hook(part, 'enter'),
      update: world.hook(part, 'update'),
      exit: world.hook(part, 'exit'),
    });
    if (!part.machine || chance(0.4)) return;
    part.machine.onChange((to, from) =>
      world.within({ part, kind: 'listener' }, () => {
        world.log(`listener ${part.name} ${from} > ${to}`);
        world.meddle(part);
      }),
    );
  },

  view(world, { machine }) {
    const { state, previous, time, running, pending } = machine;
    const can = STATES.filter((to) => machine.can(to)).join('');
    return { state, previous, time, running, pending, can };
  },
};
