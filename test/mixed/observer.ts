import { STATES, diceFor, nameError } from './world.js';

/** Looks at a running program in every way that should change nothing, also in mid-step. */
export function observe(world) {
  const { lib } = world;
  const { chance, pick } = diceFor(world.seed, 'observer');
  const stops = [];
  // The program's guards log and roll dice, so the observer answers for those that `dueIn` may call.
  const lookAtDeadline = (machine) => {
    world.standIn = (kind) => {
      if (kind === 'weight') return pick([0, 1]); // Weights of 0 hold a timer back, as a guard does.
      if (!/^(timer guard|when guard|jump guard|chart input)$/.test(kind))
        world.lines.push(`dueIn has called the ${kind}`);
      return chance(0.5);
    };
    const { isMuted } = world;
    world.isMuted = true;
    try {
      const time = lib.dueIn(machine);
      if (time !== undefined && !(time >= 0)) world.lines.push(`dueIn gives ${time}`);
    } finally {
      world.standIn = undefined;
      world.isMuted = isMuted;
    }
  };
  const looks = [
    ({ machine }) => stops.push(lib.trace(machine).stop),
    ({ machine }) => stops.push(lib.toStore(machine).subscribe(() => undefined)),
    () => stops.shift()?.(),
    ({ fsm }) => lib.describe(fsm),
    ({ fsm }) => lib.check(fsm),
    ({ machine }) => lib.toMermaid(machine),
    ({ machine }) => lib.explain(machine, pick(STATES)),
    ({ root }) => lib.save(root.machine, { rerun: true }),
    ({ root }) => lookAtDeadline(root.machine),
    ({ root }) => lookAtDeadline(root.machine),
  ];
  const look = () => {
    try {
      pick(looks)(pick(world.parts.filter(({ machine }) => machine)));
    } catch (error) {
      world.lines.push(`the observer met ${nameError(error)}`);
    }
  };

  for (const { machine } of world.roots) if (chance(0.5)) lib.trace(machine);
  return [{ line: () => chance(0.08) && look() }];
}
