/** The calls that add no hook and no rule. Those run as declared, so their order does count. */
export const MOVABLE = ['nest', 'buffer', 'cooldown', 'onResume', 'onPause'];

/** Whether code or a chart names a state first does count: a reload closes only the chart's own. */
function nameStates(fsm, state, child, { exits = {}, final = [] } = {}) {
  fsm.on(state, {}).on(Object.values(exits), {});
  child.on?.([...Object.keys(exits), ...final], {});
}

/** A library that puts those calls off until all else is set up, and then makes them kind by kind. */
export function procrastinating(lib) {
  const queues = MOVABLE.map((name) => ({ name, calls: [] }));
  const putOff = queues.map(({ name, calls }) => [
    name,
    (...args) => {
      if (name !== 'buffer') nameStates(...args);
      calls.push(args);
    },
  ]);
  const catchUp = () => {
    for (const { name, calls } of queues) for (const args of calls) lib[name](...args);
    return [];
  };
  return { lib: { ...lib, ...Object.fromEntries(putOff) }, catchUp, queues };
}
