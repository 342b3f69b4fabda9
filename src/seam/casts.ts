// The engine is not generic. These lay it bare under the public types, and check that it is there.
import { checkObject } from '../core/checks.js';
import { FSMError, butGot } from '../core/errors.js';
import { Graph } from '../core/graph.js';
import { machineOf, type Machine } from '../core/machine.js';
import type { StateId, Types, Unnamed } from '../core/type-helpers.js';
import type * as Public from '../core/types.js';
import { Visit } from '../core/visit.js';

/** What `createFSM` or `defineFSM` made. */
export type Describable<S extends StateId, T extends Types> = Unnamed<
  Public.FSM<S, T> | Public.Definition<S, T>
>;

/** What `createFSM` or `spawn` made. */
export type Runnable<S extends StateId, T extends Types> = Unnamed<
  Public.FSM<S, T> | Public.Machine<S, T>
>;

/** A machine, or a visit, which can act only as long as it lasts. */
export type At<S extends StateId, T extends Types, K extends S> = Unnamed<
  Runnable<S, T> | Public.Visit<S, T, K>
>;

/** The machine that an extra's `at` is, or belongs to. */
export function machineAt(at: unknown): Machine {
  return at instanceof Visit ? at.machine : machineOf(at);
}

/** The visit that an extra's `at` is, if it is one. */
export function visitAt(at: unknown): Visit | undefined {
  return at instanceof Visit ? at : undefined;
}

/** A function's options, which may be left out. */
export function optionsOf<Options extends object>(
  graph: Graph | undefined,
  options: Options | undefined,
): Partial<Options> {
  return options === undefined ? {} : checkObject(graph, 'the argument for the options', options);
}

export function visitOf(visit: unknown): Visit {
  if (visit instanceof Visit) return visit;
  const problem = `expected a hook's whole argument, not a copy or a part of it, ${butGot(visit)}`;
  throw new FSMError('invalid-argument', problem);
}
