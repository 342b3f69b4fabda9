import { describing } from './describing.js';
import { Graph, graphOf, type GraphOptions } from './graph.js';
import { Machine } from './machine.js';
import type { ContextOf, StateId, Types, WithContext } from './type-helpers.js';
import type { Definition, FSM, Options } from './types.js';

class Spawner {
  constructor(readonly graph: Graph) {}

  spawn(context?: unknown): Machine {
    return new Machine(graphOf(this), context);
  }
}

const DescribedMachine: new (graph: Graph, context: unknown) => FSM =
  /* @__PURE__ */ describing(Machine);
const DescribedSpawner: new (graph: Graph) => Definition = /* @__PURE__ */ describing(Spawner);

/** The options of `createFSM`, which are required when they must hold a context. */
type CreateArgs<S extends StateId, T extends Types, Context> = T extends { context: unknown }
  ? [options: Options<S, T> & { context: ContextOf<T> }]
  : [options?: Options<S, WithContext<T, Context>> & { context?: Context }];

/**
 * Makes one machine. Nothing runs until its first `update` or `go`.
 *
 * @example
 * const door = createFSM<'shut' | 'open'>({ initial: 'shut' })
 *   .on('open', { update: ({ time, go }) => { if (time > 3) go('shut'); } });
 */
export function createFSM<S extends StateId, T extends Types = Types, Context = unknown>(
  ...options: CreateArgs<S, T, Context>
): FSM<S, WithContext<T, Context>>;
export function createFSM(options: object = {}): unknown {
  return new DescribedMachine(new Graph(options), (options as GraphOptions).context);
}

/** Makes a description that many machines share. `spawn(context)` gives each of them. */
export function defineFSM<S extends StateId, T extends Types = Types>(
  options?: Options<S, T>,
): Definition<S, T>;
export function defineFSM(options: object = {}): unknown {
  return new DescribedSpawner(new Graph(options));
}
