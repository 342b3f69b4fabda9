import { restore, save } from 'enum-fsm/save';

export const DT = 1 / 60;

/** All there is to a simulation, as text. */
export function capture({ world, actors }) {
  return JSON.stringify({ world, snapshots: actors.map(({ machine }) => save(machine)) });
}

export function rewind({ world, actors }, frame) {
  const saved = JSON.parse(frame);
  Object.assign(world, saved.world);
  actors.forEach(({ machine }, index) =>
    restore(machine, saved.snapshots[index], { silent: true }),
  );
}

/** Steps on, and captures the frame after each step. */
export function record(simulation, steps) {
  return Array.from({ length: steps }, () => {
    simulation.step(DT);
    return capture(simulation);
  });
}

export function stepUntil(simulation, isThere) {
  for (let steps = 0; !isThere(); steps++) {
    if (steps === 10_000) throw new Error(`Never reached: ${isThere}`);
    simulation.step(DT);
  }
}
