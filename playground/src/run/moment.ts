import type { Actor, Kept } from './actor';

/** All of a simulation between two steps. */
export interface Moment {
  world: object;
  machines: Map<Actor, Kept>;
}

export function capture(world: object, actors: readonly Actor[]): Moment {
  return { world: structuredClone(world), machines: new Map(actors.map((it) => [it, it.keep()])) };
}

/** If one machine refuses its snapshot, all is put back as it was and the error is thrown on. */
export function returnTo(world: object, moment: Moment): void {
  const present = capture(world, [...moment.machines.keys()]);
  try {
    apply(world, moment);
  } catch (error) {
    apply(world, present);
    throw error;
  }
}

function apply(world: object, moment: Moment): void {
  // The world goes first, since a restore may run enter hooks that read it.
  overwrite(world, structuredClone(moment.world));
  for (const [actor, kept] of moment.machines) actor.returnTo(kept);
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
