import type { Machine } from 'enum-fsm';

export interface Actor {
  readonly name: string;
  readonly machine: Machine;
}

/** A scenario without its drawing. `world` is plain data: with the actors' snapshots, it is a save. */
export interface Simulation<World> {
  readonly world: World;
  readonly actors: readonly Actor[];
  step(dt: number): void;
}
