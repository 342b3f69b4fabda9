import { STATES, nameError } from '../world.js';

/** `wait` in enter, update and exit hooks. */
export const waits = {
  name: 'waits',
  odds: 0.4,
  reaches: [
    /^resumed waiting enter/,
    /^resumed waiting update/,
    /^resumed waiting exit/,
    /^progress/,
    /^wait .* AbortError/,
  ],

  describe(world, part, { chance, pick }) {
    const waiting = (kind) => (scope) => {
      const onProgress = (progress) => world.log(`progress ${part.name} ${progress}`);
      const promise = world.lib.wait(scope, world.dice.pick([0, 0.3, 0.6]), onProgress);
      const visit = kind === 'waiting exit' ? undefined : scope;
      return world.script(part, kind, scope, promise, () => world.meddle(part, visit, 0.6));
    };
    const hook = (kind) => world.probe(part, kind, waiting(kind));
    const waitAside = (visit) => {
      if (world.dice.chance(0.6)) return;
      waiting('waiting update')(visit).catch((error) =>
        world.lateLines.push(`wait ${part.name} ${nameError(error)}`),
      );
    };

    if (chance(0.5)) part.fsm.on(pick(STATES), { enter: hook('waiting enter') });
    if (chance(0.4)) part.fsm.on(pick(STATES), { exit: hook('waiting exit') });
    if (chance(0.4)) part.fsm.on(pick(STATES), { update: world.probe(part, 'update', waitAside) });
  },
};
