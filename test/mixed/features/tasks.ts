import { STATES, nameError } from '../world.js';
import { asyncHooks } from './async-hooks.js';

/** Tasks whose work ends at once or when the driver lets it, with each form of `failed`. */
export const tasks = {
  name: 'tasks',
  odds: 0.3,
  reaches: [
    /^resumed task.*aborted=false/,
    /^resumed task.*aborted=true/,
    /^enter \w+\/.*"data":\{"result"/,
    /^enter .*"data":\{"error":"planned/,
  ],

  describe(world, part, { chance, pick }) {
    const finish = () => {
      if (world.has('errors') && world.dice.chance(0.3)) throw world.mistake();
      return { result: ++world.serial };
    };
    const work = (scope) =>
      world.within({ part, kind: 'task' }, () => {
        world.log(`task ${part.name}:${scope.state}`);
        if (world.dice.chance(0.3)) return finish();
        const gate = new Promise((resolve, reject) => world.gates.push({ resolve, reject }));
        return world.script(part, 'task', scope, gate, () => world.meddle(part)).then(finish);
      });
    // Only to later states, as tasks that end at once could otherwise go round for ever.
    const state = pick(STATES.slice(0, -1));
    const target = () => pick(STATES.slice(STATES.indexOf(state) + 1));
    const withData = { to: target(), data: (error) => ({ error: nameError(error) }) };
    const endings = { done: target(), failed: pick([undefined, target(), withData]) };

    if (chance(0.7)) world.lib.task(part.fsm, state, work, endings);
  },

  drive: asyncHooks.drive, // It settles the gates of both.
};
