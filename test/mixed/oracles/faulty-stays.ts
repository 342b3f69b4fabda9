import { current } from '../libraries.js';

/** `during` as one would first write it, on plain hooks. */
function onPlainHooks(fsm, states, begin) {
  const open = new WeakMap();
  fsm.on(states, {
    enter(visit) {
      open.delete(visit.machine);
      const result = begin(visit);
      open.set(visit.machine, typeof result === 'function' ? { exit: result } : result);
    },
    update: (visit) => open.get(visit.machine)?.update?.(visit),
    exit: (departure) => open.get(departure.machine)?.exit?.(departure),
  });
}

/** The real `during`, around a `begin` that calls its hooks at the wrong times too. */
function withStrayCalls(fsm, states, begin) {
  current.during(fsm, states, (scope) => {
    const hooks = begin({ ...scope, machine: scope.machine, signal: new AbortController().signal });
    if (!hooks?.update || !hooks.exit) return hooks;
    const exit = (departure) => {
      hooks.exit(departure);
      hooks.exit(departure);
      hooks.update({ ...departure, machine: departure.machine, state: departure.to });
    };
    return { update: hooks.update, exit };
  });
}

/** Faulty versions of `during`, each with what the oracle must find in it. */
export const FAULTY_STAYS = [
  {
    name: 'a during() on plain hooks',
    lib: { ...current, during: onPlainHooks },
    faults: [
      /^a stay misses its exit/,
      /^a stay outlasts the last stop/,
      /^two stays are open at once/,
      /^a stay ends among its states/,
    ],
  },
  {
    name: 'a during() with stray calls',
    lib: { ...current, during: withStrayCalls },
    faults: [
      /^a stay exits twice/,
      /^a signal is not aborted by the exit/,
      /^a signal outlives its stay/,
      /^an update comes outside its states/,
      /^an update comes after the exit/,
      /^an update comes after clear/,
    ],
  },
];
