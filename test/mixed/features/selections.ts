import { STATES } from '../world.js';

function toggleOthers(world, { part, state }) {
  const verb = world.dice.pick(['disable', 'enable', 'enable']);
  const except = verb === 'enable' ? [state] : STATES.filter((other) => other !== state);
  world.edit({ verb, part, detail: `except ${except}` }, ({ fsm }) => fsm[verb]({ except }));
}

/** `onEach`, and `{ except }` outside rules. */
export const selections = {
  name: 'selections',
  odds: 0.25,
  reaches: [
    ...['each', 'except'].flatMap((way) =>
      ['enter', 'update', 'exit'].map((name) => new RegExp(`^${way} ${name}`)),
    ),
    /^except pause/,
    /^except resume/,
    /disable\S+ except/,
  ],
  moves: [toggleOthers],

  describe(world, part, { chance, pick }) {
    const { lib } = world;
    const others = () => ({ except: [pick(STATES)] });
    const someHooks = (way) =>
      Object.fromEntries(
        ['enter', 'update', 'exit']
          .filter(() => chance(0.5))
          .map((name) => [name, world.hook(part, `${way} ${name}`)]),
      );

    part.fsm.onEach(Object.fromEntries(STATES.map((state) => [state, someHooks('each')])));
    part.fsm.on(others(), someHooks('except'));
    lib.onPause(part.fsm, others(), world.hook(part, 'except pause'));
    lib.onResume(part.fsm, others(), world.hook(part, 'except resume'));
  },
};
