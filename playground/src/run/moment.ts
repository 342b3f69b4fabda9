import { restore, save, type Snapshot } from 'enum-fsm/save';
import type { Simulation } from '../../../examples/shared/simulation';

/** All of a simulation between two steps. */
export interface Moment {
  world: object;
  machines: Snapshot[];
}

export function capture({ world, actors }: Simulation<object>): Moment {
  return { world: structuredClone(world), machines: actors.map(({ machine }) => save(machine)) };
}

/** If one machine refuses its snapshot, all is put back as it was and the error is thrown on. */
export function returnTo(simulation: Simulation<object>, moment: Moment): void {
  const present = capture(simulation);
  try {
    apply(simulation, moment);
  } catch (error) {
    apply(simulation, present);
    throw error;
  }
}

function apply({ world, actors }: Simulation<object>, moment: Moment): void {
  // The world goes first, since a restore may run enter hooks that read it.
  overwrite(world, structuredClone(moment.world));
  for (const [index, { machine }] of actors.entries()) restore(machine, moment.machines[index]);
}

/** Copies in place, because the machines' contexts point at objects inside the world. */
function overwrite(target: object, source: object): void {
  if (Array.isArray(target) && Array.isArray(source)) target.length = source.length;
  for (const [key, value] of Object.entries(source) as [string, unknown][]) {
    const old: unknown = Reflect.get(target, key);
    if (old instanceof Object && value instanceof Object) overwrite(old, value);
    else Reflect.set(target, key, value);
  }
}
