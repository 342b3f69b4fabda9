import {
  attach,
  declare,
  graphOf,
  type Describable,
  type StateId,
  type Types,
} from '../seam/index.js';
import { Builder } from './builder.js';
import { sequencing } from './extra.js';
import { scripts, scriptsOf, type Script } from './steps.js';
import type { Sequence } from './types.js';

export type { Sequence } from './types.js';

/**
 * Gives a state a script that is exact to the frame, and that a snapshot can hold. It starts on
 * entry, goes on in each tick, and dies with the visit.
 *
 * @example
 * sequence(boss, 'volley').do(telegraph).wait(0.5).repeat(3, (steps) => steps.do(fire).wait(0.2)).go('choose');
 */
export function sequence<S extends StateId, T extends Types, K extends S>(
  fsm: Describable<S, T>,
  state: K,
): Sequence<S, T, K>;
export function sequence(fsm: unknown, state: StateId): unknown {
  const graph = graphOf(fsm);
  const node = declare(graph.node(state));
  const script: Script = { steps: [] };
  scripts.set(node, [...scriptsOf(node), script]);
  attach(graph, sequencing);
  return new Builder(graph, script.steps);
}
